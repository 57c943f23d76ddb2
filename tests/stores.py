"""Short ways to fill a store in tests, and to meddle with one from outside."""

import sqlite3
from contextlib import closing

from tests.tables import FIXTURES, events_of, game_of
from tretten_replay import read_games, replay

CLEAN_LOG, SEALED_LOG = FIXTURES / "clean.jsonl", FIXTURES / "formats" / "log-1.jsonl"


def put(store, *parts, **table):
    """Import `events_of(...)` as the game `test`."""
    (imported,) = store.import_games([game_of(events_of(*parts, **table))])
    return imported


def put_file(store, path):
    return store.import_games(read_games(path))


def query(path, sql, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql, values).fetchall()


def meddle(path, *statements):
    """Change a store as somebody would who first dropped its triggers."""
    for (name,) in query(path, "SELECT name FROM sqlite_master WHERE type = 'trigger'"):
        query(path, f"DROP TRIGGER {name}")
    for statement in statements:
        query(path, statement)


def moves_of(store, game="test", hand=1):
    """A hand's moves as a script. An implied pass is `~`, and `!` marks a move taken back."""
    return "; ".join(
        f"{step.seat} {'~' if step.implied else ' '.join(getattr(step.event, 'cards', '-'))}"
        + "!" * step.taken_back
        for step in replay(store.load(game)).hand(hand).move_steps
    )
