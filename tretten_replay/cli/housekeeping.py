"""Keeping house: `tretten list`, `players`, `delete`, `restore`, `backup` and `verify`."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from tretten_replay.analysis.standings.people import lookalikes
from tretten_replay.app.amending.housekeeping import GameStatus, Merged
from tretten_replay.app.sources import STANDARD_INPUT, Reading
from tretten_replay.app.store import Store
from tretten_replay.app.verifying import Verified, verify_logs
from tretten_replay.cli.options import ReadableGames, db_option, follow_stored, json_option
from tretten_replay.cli.store_commands import (
    NOTHING_STORED,
    by_option,
    offer,
    reason_option,
    say_table,
    say_wrapped,
)
from tretten_replay.cli.streams import (
    CLEAN,
    FINDINGS,
    UNUSABLE,
    complain,
    print_json,
    say,
    tell,
    tracked,
)
from tretten_replay.formats.files import is_denied
from tretten_replay.game.amounts import figure
from tretten_replay.store.backup import BackedUp
from tretten_replay.store.catalogue import Listing, Person
from tretten_replay.store.errors import DoubledError, NameTakenError
from tretten_replay.text.message import Message, joined
from tretten_replay.text.words import (
    count_events,
    count_games,
    count_hands,
    date_in_figures,
    listed,
)

JSON_OUTPUTS = {
    "list": Listing,
    "players": Person,
    "players-merge": Merged,
    "players-rename": Merged,
    "delete": GameStatus,
    "restore": GameStatus,
    "backup": BackedUp,
    "verify": Verified,
}
_GAME_HEADINGS = (
    Message("game"),
    Message("date"),
    Message("hands"),
    Message("fingerprint"),
    Message("players"),
)
_ALL_DELETED = Message("Every stored game is deleted: --all lists them.")
_PLAYER_HEADINGS = (
    Message("player"),
    Message("games"),
    Message("hands"),
    # Translators: a column with the date of a player's first game.
    Message("first"),
    # Translators: a column with the date of a player's latest game.
    Message("last"),
)
_USAGE = Message(
    "write `players merge OLD NEW` or `players rename OLD NEW`, with quotes around a name's spaces"
)
_IF_ONE = Message("To go back to it, first delete the other:")
_IF_TWO = Message("If they are two evenings:")
_MATCHED = Message("{game}: had that fingerprint at @{seq}")
_MATCHED_AND_GROWN = Message(
    "{game}: had that fingerprint at @{seq}, and has grown by {events} since"
)


@click.command(
    "list",
    help=Message("List the stored games by date; with --json, in the order that they were stored."),
)
@click.option("--all", "with_deleted", is_flag=True, help=Message("Deleted games too."))
@db_option
@json_option
def list_(with_deleted: bool, db: Path | None, as_json: bool) -> None:
    follow_stored(db)
    with Store(db) as store:
        games = store.games(with_deleted=with_deleted)
        any_stored = bool(store.ids())
    if as_json:
        for game in games:
            print_json(vars(game))
    elif not games:
        say(_ALL_DELETED if any_stored else NOTHING_STORED)
    else:
        rows = [
            (
                _name(game),
                _day(game.date),
                figure(game.hands),
                game.fingerprint,
                ", ".join(game.players),
            )
            for game in sorted(games, key=lambda game: game.date or "")
        ]
        say_table(_GAME_HEADINGS, rows)


def _day(date: str | None) -> str:
    return date_in_figures(date or "")


def _name(game: Listing) -> str:
    if game.deleted:
        return Message("{game} (deleted)", game=game.game)
    return Message("{game} (void)", game=game.game) if game.void else game.game


@click.command(
    help=Message(
        "List the people in the stored games.\n\n"
        "`players merge OLD NEW` makes two spellings one person, by a correction in each game"
        " concerned. `players rename OLD NEW` does the same, but refuses a NEW that is someone"
        " else's name."
    )
)
@click.argument("action", metavar="[merge|rename OLD NEW]", nargs=-1)
@by_option
@db_option
@json_option
def players(action: tuple[str, ...], by: str | None, db: Path | None, as_json: bool) -> None:
    if action and (action[0] not in ("merge", "rename") or len(action) != 3):
        raise click.UsageError(_USAGE)
    follow_stored(db)
    with Store(db) as store:
        if not action:
            _show_people(store.players(), as_json, any_games=bool(store.ids()))
            return
        change = store.merge_players if action[0] == "merge" else store.rename_player
        try:
            _show_merged(change(action[1], action[2], by=by), as_json)
        except NameTakenError as error:
            complain(error)
            names = [error.old, error.taken]
            offer(tell, Message("If they are one person:"), db, ["players", "merge"], names)
            sys.exit(UNUSABLE)


def _show_merged(merged: Merged, as_json: bool) -> None:
    if as_json:
        print_json(vars(merged))
    else:
        renamed = Message("{old} is now {new} in {games}.")
        say_wrapped(
            renamed.fill(old=merged.old, new=merged.new, games=count_games(len(merged.games)))
        )


def _show_people(people: list[Person], as_json: bool, any_games: bool) -> None:
    if as_json:
        for person in people:
            print_json(vars(person))
    elif not people:
        say_wrapped(
            Message("No stored game has a hand that counts.") if any_games else NOTHING_STORED
        )
    else:
        rows = [
            (each.player, figure(each.games), figure(each.hands), _day(each.first), _day(each.last))
            for each in people
        ]
        say_table(_PLAYER_HEADINGS, rows)
        for names in lookalikes(person.player for person in people):
            alike = Message("{names} look alike: see `tretten players merge`.", names=listed(names))
            say_wrapped(alike, "yellow")


@click.command(
    help=Message(
        "Make a game void, and leave it out of lists. Nothing is erased: `restore` undoes it."
    )
)
@click.argument("game")
@reason_option
@by_option
@db_option
@json_option
def delete(game: str, reason: str | None, by: str | None, db: Path | None, as_json: bool) -> None:
    follow_stored(db, game)
    with Store(db) as store:
        done = store.delete(game, reason=reason, by=by)
    if as_json:
        print_json(vars(done))
        return
    say_wrapped(Message("Deleted {game} ({facts}).", game=done.game, facts=_facts(done)), "bold")
    offer(say, Message("Nothing is erased. To bring it back:"), db, ["restore"], [done.game])


@click.command(
    help=Message(
        "Bring back a deleted game, or make a void one count. `last` is the one deleted last."
    )
)
@click.argument("game")
@click.option(
    "--keep-both", is_flag=True, help=Message("Even if the game that replaced it still counts.")
)
@reason_option
@by_option
@db_option
@json_option
def restore(
    game: str, keep_both: bool, reason: str | None, by: str | None, db: Path | None, as_json: bool
) -> None:
    try:
        with Store(db) as store:
            done = store.restore(game, keep_both=keep_both, reason=reason, by=by)
    except DoubledError as error:
        complain(error)
        offer(tell, _IF_ONE, db, ["delete"], [error.twin])
        offer(tell, _IF_TWO, db, ["restore", "--keep-both"], [error.game])
        sys.exit(UNUSABLE)
    if as_json:
        print_json(vars(done))
        return
    follow_stored(db, done.game)  # only now is it known which game `last` is
    say_wrapped(Message("Restored {game} ({facts}).", game=done.game, facts=_facts(done)), "bold")
    if done.void:
        words = Message("It is void, as it was before it was deleted. To make it count:")
        offer(say, words, db, ["restore"], [done.game])


def _facts(game: GameStatus) -> str:
    return joined("; ", [_day(game.date), count_hands(game.hands), ", ".join(game.players)])


@click.command(
    help=Message(
        "Copy the whole store to FILE, even while a game is being recorded.\n\n"
        "It overwrites only an earlier backup that has nothing which the store lacks."
    )
)
@click.argument("file")
@db_option
@json_option
def backup(file: str, db: Path | None, as_json: bool) -> None:
    if file == "-":
        raise click.UsageError(
            Message("a backup is a file: `tretten export` writes to standard output")
        )
    with Store(db) as store:
        done = store.backup(file)
    if as_json:
        print_json(vars(done))
    else:
        say(Message("Backed up {games} to {file}.", games=count_games(done.games), file=done.file))


@click.command(
    help=Message(
        "Check the seal of every stored game, or of one GAME, which may also be a log.\n\n"
        "A seal shows an edit. It shows a forgery only against a fingerprint noted elsewhere."
        " Exits with 1 if something has been changed."
    )
)
@click.argument("game", required=False)
@click.option(
    "--fingerprint", metavar="F", help=Message("One noted earlier. The game may have grown since.")
)
@click.option(
    "--rebuild", is_flag=True, help=Message("First make the games, hands and moves tables afresh.")
)
@db_option
@json_option
def verify(
    game: str | None, fingerprint: str | None, rebuild: bool, db: Path | None, as_json: bool
) -> None:
    follow_stored(db, game)
    with Store(db) as store:
        if rebuild:
            store.rebuild()
        if game and (game == STANDARD_INPUT or os.path.isfile(game) or is_denied(game)):  # noqa: PTH113
            games = ReadableGames([game], Reading())
            status = max(_report(verify_logs(games, fingerprint), as_json), games.status)
        else:
            checked = tracked(store.verify(game, fingerprint=fingerprint), Message("games"))
            status = _report(checked, as_json, if_none=NOTHING_STORED)
    sys.exit(status)


def _report(checked: Iterable[Verified], as_json: bool, if_none: str = "") -> int:
    games = events = failed = 0
    status, last = CLEAN, None
    for each in checked:
        status = status if each.ok else FINDINGS
        if as_json:
            print_json(vars(each))
            continue
        for problem in each.problems:
            say_wrapped(joined(": ", [each.game, problem]), "red")
        if each.matched_seq is not None:
            words = _MATCHED_AND_GROWN if each.events_since else _MATCHED
            grown = count_events(each.events_since)
            say_wrapped(words.fill(game=each.game, seq=each.matched_seq, events=grown))
        if each.game is not None:
            games, events, failed = games + 1, events + each.events, failed + (not each.ok)
            last = each
    if as_json:
        return status
    if status == CLEAN and last is None:
        say_wrapped(if_none)
        return status
    if failed:
        verdict = Message("{count:,} failed", count=failed)
    elif status != CLEAN:
        verdict = Message("the check failed")
    elif last and games == 1:
        verdict = Message(
            "the seal is whole, fingerprint {fingerprint}", fingerprint=last.fingerprint
        )
    else:
        verdict = Message("every seal is whole")
    size = joined(", ", [count_games(games), count_events(events)])
    say_wrapped(joined(": ", [size, verdict]), "bold green" if status == CLEAN else "bold")
    return status
