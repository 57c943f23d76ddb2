"""`tretten serve`. The server's libraries are slow to import, so only running it imports them."""

import sys
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import click
from typing_extensions import TypedDict

from tretten_replay.app.store import Store
from tretten_replay.cli.language import asked_for
from tretten_replay.cli.options import db_option
from tretten_replay.cli.streams import print_json, say, show, show_warning
from tretten_replay.cli.usage import OptionWithArguments
from tretten_replay.text.message import Flag, Message
from tretten_replay.text.translation import said, speaking

if TYPE_CHECKING:
    from tretten_replay.web.site import Site

PORT = 1313


class Serving(TypedDict):
    url: str
    record_key: str
    watch_key: str
    record_link: str
    watch_link: str
    other_urls: list[str]


JSON_OUTPUTS = {"serve": Serving}


@click.command(
    help=Message(
        "Keep score and record on a phone, until Ctrl-C.\n\n"
        "It is for a home network, not for the internet: nothing is encrypted."
    )
)
@click.option("--lan", is_flag=True, help=Message("Let in phones on the same network."))
@click.option(
    "--port",
    cls=OptionWithArguments,
    type=click.IntRange(0, 65535),
    default=PORT,
    metavar="N",
    help=Message("The port. Otherwise {port}; 0 takes any that is free.", port=PORT),
)
@click.option("--host", metavar="ADDRESS", help=Message("Listen on this address alone."))
@click.option(
    "--name",
    "aliases",
    multiple=True,
    metavar="NAME",
    help=Message("Another name that this computer is reached by."),
)
@click.option("--open", "opens", is_flag=True, help=Message("Open it in this computer's browser."))
@click.option("--new-keys", is_flag=True, help=Message("Make new links. The old stop working."))
@db_option
@click.option(
    "--json", "as_json", is_flag=True, help=Message("Print the address and keys once it is ready.")
)
def serve(
    lan: bool,
    port: int,
    host: str | None,
    aliases: tuple[str, ...],
    opens: bool,
    new_keys: bool,
    db: Path | None,
    as_json: bool,
) -> None:
    if host is not None and not host.strip():
        raise click.UsageError(Message("{flag} is empty", flag=Flag("host")))
    with Store(db) as store:
        store.ids()  # a file that is no store is refused now, and not at the first move

    import webbrowser

    from tretten_replay.views.phone.invitation import NO_NETWORK
    from tretten_replay.web import network
    from tretten_replay.web.keys import keys_of
    from tretten_replay.web.server import Server
    from tretten_replay.web.site import Site

    def announce() -> None:
        if lan and not host and not site.reach.addresses:
            show_warning(NO_NETWORK)
        if as_json:
            print_json(_serving(site))
        else:
            _invite(site, lan)
        sys.stdout.flush()
        if opens:  # a browser in the terminal would not return until it is closed
            link = site.reach.link(site.keys.record, site.reach.own)
            Thread(target=webbrowser.open, args=[link], daemon=True).start()

    wanted = host or (network.EVERYWHERE if lan else network.LOOPBACK)
    with network.listen(wanted, port) as listener, suppress(KeyboardInterrupt):
        bound, port, *_ = listener.getsockname()
        reach = network.reach_of(bound, port, (*aliases, host) if host else aliases)
        site = Site(store.path, keys_of(store.path, renew=new_keys), reach)
        server = Server(site, partial(copy_context().run, announce), asked_for())
        with speaking(None):  # each browser has its own language
            server.take_over(listener)


def _serving(site: "Site") -> Serving:
    reach, keys = site.reach, site.keys
    return Serving(
        url=reach.url(),
        record_key=keys.record,
        watch_key=keys.watch,
        record_link=reach.link(keys.record),
        watch_link=reach.link(keys.watch),
        other_urls=[reach.url(host) for host in reach.addresses[1:]],
    )


def _invite(site: "Site", lan: bool) -> None:
    """The code comes last, so that a small window shows it whole."""
    from tretten_replay.views.phone.invitation import ADVICE, NOT_SHARED

    reach, keys = site.reach, site.keys
    if reach.addresses:
        say(Message("If a phone cannot connect:"))
        others = [
            Message("Try this computer's other address: {link}", link=reach.link(keys.record, host))
            for host in reach.addresses[1:]
        ]
        for advice in (*ADVICE, *others):
            print("-", said(advice))
        print()
        _show_code(reach.link(keys.record))
        record = Message("To record, scan the code or open {link}")
    else:
        record = Message("To record, open {link}")
    print(said(record.fill(link=reach.link(keys.record))))
    print(said(Message("To watch, open {link}", link=reach.link(keys.watch))))
    if not reach.addresses and not lan:
        say(NOT_SHARED)
    say(Message("Games are kept in {path}. Ctrl-C stops.", path=str(site.path)))


def _show_code(link: str) -> None:
    from rich.text import Text

    from tretten_replay.views.phone.invitation import code_as_text

    if "▀▄█".encode(sys.stdout.encoding, "ignore"):
        style = "bright_white on black"  # not a message
        show(Text(code_as_text(link, compact=True), style, no_wrap=True))
    elif sys.stdout.isatty():
        print(code_as_text(link, compact=False))
