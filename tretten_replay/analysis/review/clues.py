"""What a player's moves say of the cards that are left. Each clue is about a mask of ranks.

Careful players get rid of loose cards and keep their combinations, and greedy ones hold nothing
below what they last led. How much a clue weighs in each style is fitted: see `reading`.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple, get_args

from tretten_replay.game.cards import RANK_OF, RANKS, TWO
from tretten_replay.game.combinations import Combination
from tretten_replay.game.play.state import State
from tretten_replay.game.seats import seats_in

Clue = Literal[
    "played_single", "played_set", "played_straight", "beside_straight", "led_single",
    "below_lead", "below_single_lead", "led_other", "skipped_single", "skipped_high",
    "passed_single", "passed_high", "passed_twos", "declined_twice", "skipped_pair", "passed_pair",
    "passed_high_pair", "passed_straight", "below_single", "spent_high", "played_once",
    "played_often", "kept_low", "kept_courts", "kept_aces", "kept_twos", "kept_twos_long",
    "shed_singles", "below_pressed_lead", "skipped_pressed", "passed_pressed",
]  # fmt: skip
CLUES: tuple[Clue, ...] = get_args(Clue)
_NEARLY_OUT = 2  # cards


class PublicMove(NamedTuple):
    """A move as the whole table saw it."""

    seat: int
    table: Combination | None
    play: Combination | None  # None for a pass
    pressed: bool = False  # an opponent was nearly out, so the move may be unlike the player
    passed: int = 0  # the seats that had


def public_move(state: State, seat: int, play: Combination | None) -> PublicMove:
    others = (state.left[other] for other in seats_in(state.holding) if other != seat)
    pressed = min(others, default=0) <= _NEARLY_OUT
    return PublicMove(seat, state.table, play, pressed, state.passed)


def between(low: int, high: int) -> int:
    return max((1 << high) - (1 << low + 1), 0)


def ranks_in(play: Combination) -> int:
    return sum({1 << RANK_OF[card] for card in play.cards})


JACK, ACE = RANKS.index("J"), RANKS.index("A")
_BELOW_ACE, _ACES, _TWOS = between(-1, ACE), 1 << ACE, 1 << TWO


def _clues_in(move: PublicMove) -> Iterator[tuple[Clue, int]]:
    _, table, play, pressed, _ = move
    if play:
        ranks = ranks_in(play)
        if play.shape == "straight":
            yield "played_straight", ranks
            yield "beside_straight", (ranks << 1 | ranks >> 1) & ~ranks & between(-1, TWO)
        else:
            yield "played_single" if play.size == 1 else "played_set", ranks
        if not table and pressed:
            yield "below_pressed_lead", (ranks & -ranks) - 1
        elif not table:
            yield "below_single_lead" if play.size == 1 else "below_lead", (ranks & -ranks) - 1
            yield ("led_single", ranks) if play.size == 1 else ("led_other", _BELOW_ACE)
    if table:
        skipped = between(table.rank, play.rank if play else len(RANKS))
        if table.shape == "single" and pressed:
            yield "skipped_pressed" if play else "passed_pressed", skipped
        elif table.shape == "single":
            yield "skipped_single" if play else "passed_single", skipped & _BELOW_ACE
            yield "skipped_high" if play else "passed_high", skipped & _ACES
            yield "passed_twos", skipped & _TWOS
        elif table.shape == "pair":
            yield "skipped_pair" if play else "passed_pair", skipped & _BELOW_ACE
            yield "passed_high_pair", skipped & ~_BELOW_ACE
        elif table.shape == "straight" and not play:
            yield "passed_straight", skipped


def _clues_in_all(plays: list[Combination]) -> Iterator[tuple[Clue, int]]:
    singles = [play.rank for play in plays if play.size == 1]
    highest, twice, often = max(singles, default=0), len(plays) > 1, len(plays) > 3
    yield "played_once", _BELOW_ACE * bool(plays)
    yield "played_often", _BELOW_ACE * often
    yield "kept_low", between(-1, JACK // 2) * twice
    yield "kept_courts", between(JACK - 1, ACE) * twice
    yield "kept_aces", _ACES * twice
    yield "kept_twos", _TWOS * twice
    yield "kept_twos_long", _TWOS * often
    yield "spent_high", _BELOW_ACE * (highest >= ACE)
    yield "below_single", _BELOW_ACE & between(-1, highest)
    yield "shed_singles", _BELOW_ACE * (len(singles) > 1)


@lru_cache(256)
def clues_in(moves: tuple[PublicMove, ...]) -> tuple[int, ...]:
    """For one seat's moves, the ranks that each of `CLUES` is about."""
    clues = dict.fromkeys(CLUES, 0)
    plays = [move.play for move in moves if move.play]
    for clue, ranks in chain(*map(_clues_in, moves), _clues_in_all(plays)):
        if clue == "skipped_single" or clue == "passed_single":
            clues["declined_twice"] |= ranks & (clues["skipped_single"] | clues["passed_single"])
        clues[clue] |= ranks
    return tuple(clues.values())
