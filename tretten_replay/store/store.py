"""The store, as the library offers it."""

import os
from collections.abc import Iterator, Sequence
from typing import Self

from tretten_replay.game.events import Event
from tretten_replay.game.summary import HandSummary
from tretten_replay.store import catalogue, ledger, writing
from tretten_replay.store.catalogue import Listing, Person
from tretten_replay.store.errors import UnknownGameError
from tretten_replay.store.file import StoreFile, store_path
from tretten_replay.store.stored import StoredGame
from tretten_replay.store.writing import Appended


class Store:
    """Games in one SQLite file, where events are sealed and only ever appended.

    With no `path` it is the file that TRETTEN_DB names, or else the one in the user's data folder.
    Only a write creates it. A `game` is an id, a unique beginning of one, or `last`.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = store_path(path)
        self._file = StoreFile(self.path)

    def __repr__(self) -> str:
        return f"Store({str(self.path)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    def __contains__(self, game_id: str) -> bool:
        with self._file.reading() as db:
            return bool(db and ledger.end_of(db, game_id))

    def ids(self) -> list[str]:
        """Every game's id, in the order that they were stored."""
        with self._file.reading() as db:
            return ledger.game_ids(db) if db else []

    def load(self, game: str) -> StoredGame:
        with self._file.reading() as db:
            game_id = catalogue.find(db, game)
            assert db
            return ledger.load(db, game_id)

    def games(self) -> list[Listing]:
        """What `tretten list` shows."""
        with catalogue.up_to_date(self._file) as db:
            return catalogue.listings(db) if db else []

    def summaries(self) -> Iterator[HandSummary]:
        """Every stored hand's result, without replaying any."""
        with catalogue.up_to_date(self._file) as db:
            return catalogue.summaries(db) if db else iter(())

    def players(self) -> list[Person]:
        with catalogue.up_to_date(self._file) as db:
            return catalogue.people(db) if db else []

    def last_players(self) -> tuple[str, ...]:
        """The seating that the `last` game ended with; nobody if the store is empty."""
        try:
            game = self.load(catalogue.LAST)
        except UnknownGameError:
            return ()
        return game.hands[-1].players if game.hands else game.players

    def start(self, events: Sequence[Event]) -> Appended:
        """Store a new game's first events, from its `game_started` on."""
        with self._file.writing() as db:
            return writing.start(db, events)

    def append(self, game_id: str, events: Sequence[Event], after: int) -> Appended:
        """Add events, all or none, provided that the game still ends at the seq `after`."""
        with self._file.writing() as db:
            return writing.append(db, game_id, events, after)
