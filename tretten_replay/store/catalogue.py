"""What is in the store, read from its projections without replaying a game."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, NamedTuple

from tretten_replay.game.names import first_names, matching_names, unaccented
from tretten_replay.game.record.game import Game
from tretten_replay.game.record.replay import HandReplay, replay
from tretten_replay.game.record.summary import HandSummary
from tretten_replay.store import ledger, projections, schema
from tretten_replay.store.errors import StoreError, UnknownGameError
from tretten_replay.store.file import StoreFile
from tretten_replay.text.message import Flag, Message
from tretten_replay.text.quoting import quoted, suggestion
from tretten_replay.text.words import either

LAST = "last"
NO_GAMES = Message("no games are stored yet")
_IDS_SHOWN = 5
_REBUILT_AT_ONCE = 100

Plays = Iterable[tuple[int, Sequence[str]]]  # each with its seat and its cards


@dataclass(frozen=True)
class Listing:
    """One stored game, as `list --json` reports it. `players` is its first seating."""

    game: str
    players: tuple[str, ...]
    date: str | None
    hands: int
    fingerprint: str
    title: str | None
    void: bool
    deleted: bool = False


@dataclass(frozen=True)
class Person:
    """One name in the stored games that are not void, as `players --json` reports it."""

    player: str
    games: int
    hands: int
    first: str | None
    last: str | None


class Beginning(NamedTuple):
    """How a game begins. Its hands are worked out only as far as they are read."""

    game: str
    date: str | None
    players: Sequence[str]
    void: bool
    started: Mapping[str, Any]  # the fields of its first event, as first written
    hands: Iterable[tuple[HandSummary | HandReplay, Plays]]


def find(db: Connection | None, name: str) -> str:
    """The id that a name means: itself, `last`, or the one id that it is the beginning of."""
    if db and ledger.end_of(db, name):
        return name
    if db and name.lower() == LAST and (latest := ledger.latest_first(db)):
        for game_id in latest:
            if not is_deleted(db, game_id):
                return game_id
        raise UnknownGameError(
            Message("every stored game is deleted: see `tretten list {all}`", all=Flag("all"))
        )
    ids = ledger.game_ids(db) if db else []
    found = matching_names(name, ids)
    if len(found) == 1:
        return found[0]
    if found:
        games = either(first_names(found, _IDS_SHOWN))
        raise UnknownGameError(
            Message("{name} could be the stored game {games}", name=quoted(name), games=games)
        )
    if not ids:
        raise UnknownGameError(NO_GAMES)
    unknown = Message("no stored game is called {name}{hint}")
    raise UnknownGameError(unknown.fill(name=quoted(name), hint=suggestion(name, ids)))


def void_game(db: Connection, game_id: str) -> Game | None:
    """The game if it is void. Few are, so the rest need not be read."""
    if db.execute("SELECT 1 FROM games WHERE game = ? AND NOT void", (game_id,)).fetchall():
        return None
    game = ledger.load_if_readable(db, game_id)
    return game if game and game.amendments.game_void else None


def is_deleted(db: Connection, game_id: str) -> bool:
    game = void_game(db, game_id)
    return game is not None and game.amendments.deleted


@contextmanager
def up_to_date(file: StoreFile) -> Iterator[Connection | None]:
    """A view of the store in which the projections are true to the events and to this engine."""
    with file.reading() as db:
        stale = projections.stale_games(db) if db else []
        if not stale:
            yield db
            return
    try:
        rebuild(file, stale)
    except StoreError:
        # The file cannot be written, so temporary tables of the same names stand in.
        with file.reading() as db:
            assert db
            schema.add_stand_ins(db)
            _rebuild(db, ledger.game_ids(db))
            yield db
            db.rollback()
    else:
        with file.reading() as db:
            yield db


def rebuild(file: StoreFile, game_ids: list[str]) -> None:
    """Make these games' rows afresh, a few at a time so that a recorder gets its turn."""
    for first in range(0, len(game_ids), _REBUILT_AT_ONCE):
        with file.writing() as db:
            _rebuild(db, game_ids[first : first + _REBUILT_AT_ONCE])


def _rebuild(db: Connection, game_ids: list[str]) -> None:
    for game_id in game_ids:
        if game := ledger.load_if_readable(db, game_id):  # or else it keeps the rows that it had
            end = ledger.end_of(db, game_id) or ledger.End()
            projections.save(db, projections.project(replay(game), end))


def listings(db: Connection, only: str | None = None) -> list[Listing]:
    """Of one game or of all, deleted ones too."""
    query = f"""SELECT game, players, date, hands, fingerprint, title, void
        FROM seals JOIN games USING (game) WHERE {_is_game(only)} ORDER BY arrival"""
    games = []
    for game, seating, date, hands, fingerprint, title, void in db.execute(query, (only,)):
        players, deleted = tuple(json.loads(seating)), bool(void) and is_deleted(db, game)
        games.append(Listing(game, players, date, hands, fingerprint, title, bool(void), deleted))
    return games


def beginnings(db: Connection, hands: int, only: str | None = None) -> Iterator[Beginning]:
    """Of one game or of all, with so many of their first hands."""
    games = f"""SELECT game, date, players, void,
            (SELECT line FROM events WHERE game = games.game AND number = 1)
        FROM games JOIN seals USING (game) WHERE {_is_game(only)}"""
    first_hands = "SELECT summary, move_list FROM hands WHERE game = ? AND hand <= ? ORDER BY hand"
    for game, date, players, void, line in db.execute(games, (only,)):
        rows = db.execute(first_hands, (game, hands)).fetchall()
        played = ((HandSummary.from_json(summary), _plays(moves)) for summary, moves in rows)
        yield Beginning(game, date, json.loads(players), bool(void), _fields_of(line), played)


def _is_game(only: str | None) -> str:
    """A condition that takes `only` as its parameter. With an OR, SQLite would use no index."""
    return "? IS NULL" if only is None else "game = ?"


def _plays(move_list: str) -> Plays:
    return ((seat, cards.split()) for _, seat, cards, *_ in json.loads(move_list) if cards)


def _fields_of(line: str | None) -> dict[str, Any]:
    try:
        return dict(json.loads(line or ""))
    except (ValueError, TypeError):  # changed from outside, which `verify` reports
        return {}


def summaries(db: Connection) -> Iterator[HandSummary]:
    query = "SELECT summary FROM seals JOIN hands USING (game) ORDER BY arrival, hand"
    return map(HandSummary.from_json, [summary for (summary,) in db.execute(query)])


def people(db: Connection) -> list[Person]:
    """Those with the most hands first."""
    query = """SELECT player, count(DISTINCT game), count(*),
            min(json_extract(summary, '$[1]')), max(json_extract(summary, '$[1]'))
        FROM seats JOIN hands USING (game, hand) JOIN games USING (game) WHERE NOT games.void
        GROUP BY player ORDER BY player"""
    rows = sorted(db.execute(query), key=lambda row: (-row[2], unaccented(row[0])))
    return [Person(*row) for row in rows]


def games_by_player(db: Connection) -> dict[str, list[str]]:
    seated = set(db.execute("SELECT player, game FROM seats"))
    seated.update((player, each.game) for each in listings(db) for player in each.players)
    games: dict[str, list[str]] = {}
    for player, game_id in sorted(seated):
        games.setdefault(player, []).append(game_id)
    return games


def has_played(db: Connection, name: str) -> bool:
    return bool(db.execute("SELECT 1 FROM seats WHERE player = ? LIMIT 1", (name,)).fetchall())


def hands_in(db: Connection, game_id: str) -> int:
    ((hands,),) = db.execute("SELECT count(*) FROM hands WHERE game = ?", (game_id,))
    return int(hands)


def by_date(db: Connection, player: str | None) -> list[str]:
    """The latest first, without the deleted. With `player`, those that they had a seat in."""
    query = """SELECT game, void FROM seals JOIN games USING (game)
        WHERE :player IS NULL OR game IN (SELECT game FROM seats WHERE player = :player)
        ORDER BY date DESC, arrival DESC"""
    games = db.execute(query, {"player": player}).fetchall()
    return [game for game, void in games if not (void and is_deleted(db, game))]


def totals(db: Connection, game_id: str) -> dict[str, float | None]:
    """The highest first. None for someone who has had no hand scored."""
    query = """SELECT player, sum(points) AS total FROM seats WHERE game = ?
        GROUP BY player ORDER BY total DESC, min(seat)"""
    return dict(db.execute(query, (game_id,)))


def extent(db: Connection) -> tuple[int, int]:
    ((hands,),) = db.execute("SELECT total(hands) FROM games")
    ((events,),) = db.execute("SELECT total(events) FROM seals")
    return int(hands), int(events)
