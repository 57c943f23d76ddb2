"""A game that goes into the store as it is written down."""

from datetime import date
from itertools import count
from typing import Any

from tretten_replay.formats.card_words import RANKS_IN
from tretten_replay.formats.game_ids import dated_id
from tretten_replay.formats.resuming import resumed
from tretten_replay.formats.scorer import UNNAMED, Scorer
from tretten_replay.formats.sheet_headers import Headers
from tretten_replay.game.events import GameStarted
from tretten_replay.game.steps import Step
from tretten_replay.store.store import Store
from tretten_replay.store.writing import now


class Recording:
    """`scorer` is what has been stored. Try a line on it with `take`, then `keep` the outcome."""

    def __init__(self, store: Store, scorer: Scorer) -> None:
        self.store, self.scorer = store, scorer
        self.id: str | None = None  # until the first event is stored
        self.fingerprint: str | None = None

    @classmethod
    def new(cls, store: Store, headers: Headers, by: str | None, live: bool) -> "Recording":
        def stamp() -> dict[str, Any]:
            return {"at": now(), "by": by}

        return cls(store, Scorer(headers, live, stamp))

    def resume(self, name: str) -> None:
        game = self.store.load(name)
        lang = (game.started.meta or {}).get("lang")
        if lang in tuple(RANKS_IN):
            self.scorer.headers = self.scorer.headers._replace(lang=lang)
        self.scorer = resumed(game, self.scorer)
        self.id, self.fingerprint = game.id, game.fingerprint

    def steps_to(self, after: Scorer) -> list[Step]:
        """What the engine makes of the events that `after` adds to the hand."""
        if after.hand is None or after.hand is self.scorer.hand or after.undid:
            return []
        return after.hand.steps_since(self.scorer.hand, self.scorer.seq)

    def keep(self, after: Scorer) -> list[bytes]:
        """Store what `after` has written, and return it as log lines. On an error, nothing is."""
        lines: list[bytes] = []
        if after.written:
            first, *rest = after.written
            if self.id is not None:
                lines, _, self.fingerprint = self.store.append(
                    self.id, after.written, after=self.scorer.seq
                )
            else:
                assert isinstance(first, GameStarted)
                first = self._named(first, after.headers)
                lines, _, self.fingerprint = self.store.start([first, *rest])
                self.id = first.id
        self.scorer = after
        return lines

    def _named(self, started: GameStarted, headers: Headers) -> GameStarted:
        """With an id that the store does not have yet."""
        game_id = started.id
        if game_id == UNNAMED and headers.id is None:
            stem = dated_id(started.at or date.today().isoformat(), started.players)
            ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
            game_id = next(each for each in ids if each not in self.store)
        return started.model_copy(update={"id": game_id})
