"""`tretten import`."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO

import click

from tretten_replay.app.importing.importer import (
    Choices,
    DiffersError,
    import_games,
    likely_misspellings,
)
from tretten_replay.app.importing.storing import Imported
from tretten_replay.app.sources import Reading
from tretten_replay.app.store import Store
from tretten_replay.cli.options import ReadableGames, json_option, reading_options
from tretten_replay.cli.shell import command_line
from tretten_replay.cli.store_commands import command_for, say_wrapped
from tretten_replay.cli.streams import UNUSABLE, complain, print_json, say, tell
from tretten_replay.game.errors import place_of
from tretten_replay.game.record.game import Game
from tretten_replay.game.record.replay import replay
from tretten_replay.store.errors import RefusedError
from tretten_replay.text.message import Layout, Message, Plural, joined
from tretten_replay.text.words import count_games, count_hands, date_in_figures

JSON_OUTPUTS = {"import": Imported}
_GAMES_SHOWN = 10
_IF_ONE = Message("If they are one evening, --replace voids the stored game and keeps this one.")
_IF_TWO = Message("If they are two, --keep-both stores this one too.")
_VOID = Message("It is void, so it counts for nothing: see `tretten restore`.")
_UNCUT = 10_000  # columns, since every figure is there to be checked
_WOULD_IMPORT = Message("Would import {hands} in {games}")
_WOULD_RESEMBLE = Message("It has more in common with the stored game {game} than chance explains.")
_WOULD = {
    "new": Message("It would be stored as {game}."),
    "extended": Message("It would add {hands} to {game}."),
    "unchanged": Message("It is stored already, as {game}."),
    "replaced": Message("It would be stored as {game}, and {old} would be made void."),
}
_RESEMBLES = Message(
    "It has more in common with the stored game {game} than chance explains. "
    "If they are one evening, both count until you run:"
)


@click.command(
    "import",
    help=Message(
        "Put logs, score sheets and spreadsheets in the store.\n\n"
        "Each game is stored whole or not at all. The same game again changes nothing, and a"
        " longer version adds the rest. Exits with 2 if a game is unreadable or refused."
    ),
)
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option(
    "--replace",
    is_flag=True,
    help=Message("If this may be a stored game but differs, void the stored one."),
)
@click.option("--keep-both", is_flag=True, help=Message("Or else store this as another evening."))
@click.option(
    "--reseal",
    is_flag=True,
    help=Message("Store a game whose seal is broken, with a note that it was."),
)
@click.option(
    "--dry-run", is_flag=True, help=Message("Show how each game is read, and store nothing.")
)
@reading_options
@json_option
def import_(
    sources: tuple[str, ...],
    replace: bool,
    keep_both: bool,
    reseal: bool,
    dry_run: bool,
    reading: Reading,
    as_json: bool,
) -> None:
    if replace and keep_both:
        raise click.UsageError(Message("give --replace or --keep-both, not both"))
    games, tally = ReadableGames(sources, reading), _Tally(reading.db, dry_run)
    choices = Choices(replace, keep_both, reseal, dry_run)
    shown = _shown(games) if dry_run and not as_json else games
    with _even_if_nobody_reads(), Store(reading.db) as store:
        is_new = not store.path.exists()
        for done in import_games(store.path, shown, choices, tally.refuse):
            for imported in done:
                if as_json:
                    print_json(vars(imported))
                else:
                    tally.add(imported)
            sys.stdout.flush()
        if not as_json and tally.counts:
            tally.sum_up(store)
        if is_new and store.path.exists():
            tell(Message("Started a store in {path}", path=str(store.path)))
    sys.exit(UNUSABLE if tally.counts["refused"] else games.status)


def _shown(games: Iterable[Game]) -> Iterator[Game]:
    from tretten_replay.views.as_read import grid_as_read
    from tretten_replay.views.terminal.grids import grid_lines

    for game in games:
        grid, when = grid_as_read(replay(game)), _day(game.date)
        place = place_of(game.source, game.lines[0])
        say(joined(" · ", [place, when, game.started.title, grid.legend]), "bold")
        if grid.rows:
            print(
                *grid_lines(grid, _UNCUT),
                sep="\n",
                flush=True,
            )
        yield game
        print()


class _Tally:
    """Tells of the first few games, and of every one that is out of the ordinary."""

    def __init__(self, db: Path | None, dry_run: bool) -> None:
        self._db, self._dry_run = db, dry_run
        self.counts: Counter[str] = Counter()
        self._new_players: list[str] = []

    def refuse(self, error: RefusedError) -> None:
        self.counts["refused"] += 1
        complain(error)
        if isinstance(error, DiffersError):
            stored, game = error.stored, error.game
            was = _outline(stored.game, stored.date, stored.hands, stored.players)
            now = _outline(game.id, game.date, len(game.hands), game.players)
            games = Message("stored: {game}", game=was), Message("this:   {game}", game=now)
            for line in (*games, _IF_ONE, _IF_TWO):
                tell(Layout("  {line}", line=line))

    def add(self, game: Imported) -> None:
        self.counts.update({game.outcome: 1, "hands": game.hands, "findings": game.findings})
        self._new_players += game.new_players
        if self._dry_run:
            _foretell(game)
            return
        is_ordinary = game.outcome == "unchanged" or (
            game.outcome == "new" and self.counts["new"] > _GAMES_SHOWN
        )
        if is_ordinary and not (game.resealed or game.resembles or game.void):
            return
        resealed = Message("under a new seal") if game.resealed else None
        seal = Message("fingerprint {fingerprint}", fingerprint=game.fingerprint)
        say_wrapped(joined(": ", [game.game, joined(", ", [_outcome(game), resealed, seal])]))
        if game.rescored:
            say_wrapped(Message("All its hands are now scored as this file says."))
        if game.void:
            say_wrapped(_VOID, "yellow")
        if game.resembles:
            say_wrapped(_RESEMBLES.fill(game=game.resembles), "yellow")
            db = ["--db", str(self._db)] if self._db else []
            command = command_line("tretten", "delete", game.game, *db)
            say(command or "tretten delete", "yellow")  # not a message

    def sum_up(self, store: Store) -> None:
        counts = self.counts
        if counts["new"] > _GAMES_SHOWN and not self._dry_run:
            say(Message("… and {count:,} more", count=counts["new"] - _GAMES_SHOWN), "dim")
        stored = count_games(counts["new"] + counts["extended"] + counts["replaced"])
        words = _WOULD_IMPORT if self._dry_run else Message("Imported {hands} in {games}")
        parts = [words.fill(hands=count_hands(counts["hands"]), games=stored)]
        if counts["unchanged"]:
            parts.append(Message("{games} already stored", games=count_games(counts["unchanged"])))
        if counts["refused"]:
            parts.append(Message("{games} refused", games=count_games(counts["refused"])))
        say_wrapped(Layout("{parts}.", parts=joined("; ", parts)), "bold")
        if counts["findings"]:
            findings = Plural(
                "{count:,} open finding: see `tretten validate`.",
                "{count:,} open findings: see `tretten validate`.",
                counts["findings"],
            )
            say(findings, "yellow")
        if self._new_players:
            self._introduce(self._new_players, store)

    def _introduce(self, new: Sequence[str], store: Store) -> None:
        say_wrapped(
            Plural("New player: {names}", "New players: {names}", len(new), names=", ".join(new))
        )
        if self._dry_run:
            return
        for name, other in likely_misspellings(new, (each.player for each in store.players())):
            command = command_for(self._db, ["players", "merge"], [name, other])
            remedy = command or Message("see `tretten players`")
            say(
                Message("If {name} is {other}: {remedy}", name=name, other=other, remedy=remedy),
                "yellow",
            )


def _foretell(game: Imported) -> None:
    words = _WOULD[game.outcome]
    say_wrapped(words.fill(game=game.game, hands=count_hands(game.hands), old=game.replaces))
    if game.resembles:
        say_wrapped(_WOULD_RESEMBLE.fill(game=game.resembles), "yellow")


def _outcome(game: Imported) -> str:
    hands = count_hands(game.hands)
    if game.outcome == "replaced":
        return Message(
            "{hands}, in place of {old}, which is now void", hands=hands, old=game.replaces
        )
    if game.outcome == "extended":
        return Message("extended by {hands}", hands=hands) if game.hands else Message("extended")
    return hands if game.outcome == "new" else Message("already stored")


def _day(date: str | None) -> str:
    return date_in_figures(date) if date else Message("no date")


def _outline(game_id: str, date: str | None, hands: int, players: Sequence[str]) -> str:
    return joined(" · ", [game_id, _day(date), count_hands(hands), ", ".join(players)])


class _Unheard:
    """A stream that drops what is written once its pipe has closed."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with suppress(OSError):
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())


@contextmanager
def _even_if_nobody_reads() -> Iterator[None]:
    """`tretten import FOLDER | head` must store every game, not only those that it has told of."""
    streams = _Unheard(sys.stdout), _Unheard(sys.stderr)
    with redirect_stdout(streams[0]), redirect_stderr(streams[1]):
        try:
            yield
        finally:
            for stream in streams:
                stream.flush()
