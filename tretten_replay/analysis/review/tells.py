"""What a player's moves say of their style. Each move is held against the cards known to have been
in the hand: those played since, and for the viewer those still held."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, get_args

from tretten_replay.analysis.review.clues import ACE, JACK, PublicMove, between, ranks_in
from tretten_replay.game.cards import RANK_OF, RANKS, Cards

Tell = Literal[
    "passes", "passes_low_single", "passes_single", "passes_low_pair", "passes_with_loose",
    "passes_with_bound", "passes_with_high", "passes_with_pair", "passes_with_run", "answers",
    "answers_far_above", "skips_loose", "skips_bound", "skips_pair", "answers_high_early",
    "answer_breaks_set", "answer_breaks_run", "leads_single", "leads_set", "leads_run",
    "leads_long", "leads_from_middle", "leads_high_early", "leads_above_loose", "leads_above_bound",
    "leads_single_above", "lead_breaks_set", "lead_breaks_run", "lead_cuts_run",
    "pressed_passes", "pressed_holds_back", "pressed_plays_lowest", "pressed_plays_higher",
]  # fmt: skip
TELLS: tuple[Tell, ...] = get_args(Tell)

_FAR = 4  # ranks
_EARLY = 3  # plays


def _in_runs(ranks: int) -> int:
    starts = ranks & ranks >> 1 & ranks >> 2
    return starts | starts << 1 | starts << 2


def _tells_in(move: PublicMove, ones: int, twos: int, early: bool) -> Iterator[tuple[Tell, object]]:
    """`ones` and `twos` are the ranks of which the move is known to have left one card, and two."""
    _, table, play, pressed, _ = move
    ranks = ranks_in(play) if play else 0
    bound = twos | _in_runs(ones | ranks)
    breaks_run = play and play.size < 3 and ranks & _in_runs(ones | ranks) & ~ones
    skipped = between(table.rank, play.rank if play else len(RANKS)) if table else 0
    singles = ones & skipped if table and table.size == 1 else 0
    if pressed and play:
        lower = singles if table else ones & (ranks & -ranks) - 1
        yield "pressed_plays_higher" if lower else "pressed_plays_lowest", ones
    elif pressed:
        yield "pressed_holds_back" if singles else "pressed_passes", True
    elif table:
        pairs, low = twos & skipped if table.size == 2 else 0, between(-1, ACE)
        if play:
            yield "answers", True
            yield "answers_far_above", play.rank - table.rank >= _FAR
            yield "answers_high_early", play.rank >= ACE and early
            yield "skips_loose", singles & ~bound
            yield "skips_bound", singles & bound
            yield "skips_pair", pairs
            yield "answer_breaks_set", ranks & ones
            yield "answer_breaks_run", breaks_run
            return
        yield "passes", True
        yield "passes_single", table.size == 1 and table.rank < ACE
        yield "passes_low_single", table.size == 1 and table.rank < JACK
        yield "passes_low_pair", table.size == 2 and table.rank < JACK
        yield "passes_with_loose", singles & low & ~bound
        yield "passes_with_bound", singles & low & bound
        yield "passes_with_high", singles & ~low
        yield "passes_with_pair", pairs
        if table.shape == "straight":
            run = (1 << table.size) - 1
            lows = range(table.rank - table.size + 2, len(RANKS))
            yield "passes_with_run", any(ones >> max(low, 0) & run == run for low in lows)
    elif play:
        lowest = ranks & -ranks
        below, is_run = ones & lowest - 1, play.shape == "straight"
        yield "leads_single" if play.size == 1 else "leads_run" if is_run else "leads_set", True
        yield "leads_long", play.size > 3
        yield "leads_from_middle", lowest >> _FAR and early
        yield "leads_high_early", lowest >> JACK and early
        yield "leads_above_loose", below & ~bound
        yield "leads_above_bound", below & bound
        yield "leads_single_above", below and play.size == 1
        yield "lead_breaks_set", ranks & ones and not is_run
        yield "lead_breaks_run", breaks_run
        yield "lead_cuts_run", is_run and (ranks << 1 | ranks >> 1) & ~ranks & ones


@lru_cache(256)
def tells_in(moves: tuple[PublicMove, ...], held: Cards) -> tuple[int, ...]:
    """For one seat's moves: how often each of `TELLS` is seen, and then whether it ever is."""
    times = dict.fromkeys(TELLS, 0)
    ones = twos = 0
    plays, more = sum(bool(move.play) for move in moves), held
    for move in reversed(moves):
        for card in more:
            twos |= ones & 1 << RANK_OF[card]
            ones |= 1 << RANK_OF[card]
        more = move.play.cards if move.play else ()
        plays -= bool(more)
        for tell, seen in _tells_in(move, ones, twos, plays < _EARLY):
            times[tell] += bool(seen)
    return (*times.values(), *(min(count, 1) for count in times.values()))
