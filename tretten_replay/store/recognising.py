"""Finding a stored game by its content, when the id that was made up for it has since changed.

That id rests on the date, the names and the first hand. Any of them may be mended, or grow.
"""

import json
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from sqlite3 import Connection

from tretten_replay.formats.game_ids import game_id
from tretten_replay.game.errors import UnreadableError
from tretten_replay.game.names import caseless, unaccented
from tretten_replay.game.record import Game
from tretten_replay.game.summary import HandSummary
from tretten_replay.store import ledger
from tretten_replay.store.matching import Match, compare

_UNDATED = "game-"
# A `copy` is a further game of the same table and day. A `-v2` took the place of another.
_MADE_UP = re.compile(
    r"(?P<stem>\d{4}-\d\d-\d\d-[0-9a-f]{6}|game-[0-9a-f]{10})(?P<copy>-[-+\d]+)?"
    r"(?:-v\d+)?"
)
_ROWS = """SELECT game, date, players,
    (SELECT summary FROM hands WHERE game = games.game AND hand = 1 AND NOT moves AND NOT void),
    (SELECT move_list FROM hands WHERE game = games.game AND game GLOB 'game-*' AND moves
        ORDER BY hand LIMIT 1)
    FROM games"""


class Recogniser:
    """Serves one import. It reads the tables once, and only if a made-up id is not stored."""

    def __init__(self) -> None:
        self._has_read = False
        self._ids: dict[Hashable, list[str]] = defaultdict(list)
        self._results: dict[str, Hashable] = {}

    def stored_id(self, db: Connection, game: Game) -> str:
        """The id that the game goes by in the store: its own, unless it is there under another."""
        made_up = _MADE_UP.fullmatch(game.id)
        if not made_up or ledger.end_of(db, game.id) or made_up["stem"] != game_id(game.events):
            return game.id
        if not self._has_read:
            self._has_read = True
            for row in db.execute(f"{_ROWS} JOIN seals USING (game) ORDER BY arrival"):
                self._index(*row)
        for candidate in self._candidates(game, _table(game.players, made_up)):
            with suppress(UnreadableError):
                stored = ledger.load(db, candidate)
                id_by_now = game_id([event for _, event in stored.amendments.line])
                if id_by_now == made_up["stem"] or isinstance(compare(stored, game), Match):
                    return re.sub(r"-v\d+$", "", candidate)
        return game.id

    def learn(self, db: Connection, stored_id: str) -> None:
        """Take in a game that was just stored or extended."""
        if self._has_read:
            for row in db.execute(f"{_ROWS} WHERE game = ?", (stored_id,)):
                self._index(*row)

    def lookalike(self, stored_id: str) -> str | None:
        """An earlier game that begins with the same people's same result, however they sat."""
        first = self._ids[self._results[stored_id]][0] if stored_id in self._results else None
        return None if first == stored_id else first

    def _candidates(self, game: Game, table: Hashable) -> Iterator[str]:
        if not game.id.startswith(_UNDATED):
            yield from self._ids.get(("on", game.date, table), ())
            return
        hands = ([e for _, e in hand.entries if e.type == "play"] for hand in game.hands)
        plays = next(filter(None, hands), [])
        marks = _marks(table, ((play.seat, play.cards) for play in plays))
        for key in [*(("has", m) for m in marks[-1:]), *(("ends", m) for m in reversed(marks))]:
            yield from self._ids.get(key, ())

    def _index(
        self, stored_id: str, date: str | None, players: str, result: str | None, moves: str | None
    ) -> None:
        made_up = _MADE_UP.fullmatch(stored_id)
        if not made_up:
            return
        table = _table(json.loads(players), made_up)
        plays = ((seat, cards.split()) for _, seat, cards, *_ in json.loads(moves or "[]") if cards)
        marks = _marks(table, plays)
        keys: list[Hashable] = [("on", date, table)] if date else []
        keys += [*(("has", mark) for mark in marks), *(("ends", mark) for mark in marks[-1:])]
        hand = HandSummary.from_json(result) if result else None
        # With no date, a winner alone is too little to go on.
        if hand and hand.finished and (date or any(hand.left)):
            self._results[stored_id] = ("result", date, made_up["copy"], _by_name(hand))
            keys.append(self._results[stored_id])
        for key in keys:
            self._ids[key].append(stored_id)


def _table(players: Sequence[str], made_up: re.Match[str]) -> Hashable:
    return *map(caseless, players), made_up["copy"]


def _marks(table: Hashable, plays: Iterable[tuple[int, Sequence[str]]]) -> list[int]:
    """A number for each beginning of the plays, shortest first."""
    each = (hash((seat, *sorted(cards))) for seat, cards in plays)
    return list(accumulate(each, lambda *both: hash(both), initial=hash(table)))[1:]


def _by_name(hand: HandSummary) -> Hashable:
    return frozenset(
        (unaccented(name), seat == hand.winner, seat in hand.losers, hand.left[seat])
        for seat, name in enumerate(hand.players)
    )
