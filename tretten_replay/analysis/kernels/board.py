"""A kernel's memory, and the way to it from the engine's cards and states.

Nothing outside this package reads or writes that memory.
"""

import os
from array import array
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import chain
from math import log
from typing import NamedTuple

from tretten_replay.analysis.kernels import hands, layout, payoff, playouts, policy, search, tricks
from tretten_replay.analysis.kernels.stakes import counts_of, stakes_for
from tretten_replay.analysis.kernels.styles import CAREFUL, Style, style_words
from tretten_replay.analysis.kernels.tables import rule_tables
from tretten_replay.game.cards import RANK_OF, Card, Cards
from tretten_replay.game.legal_moves import combinations_in
from tretten_replay.game.play.state import State
from tretten_replay.game.rules.deck import deck_for, unseen_cards
from tretten_replay.game.rules.rulebook import Rulebook

NO_NUMBA = "TRETTEN_NO_NUMBA"
SAMPLES_AT_ONCE, ALL_ODDS = layout.SAMPLES_AT_ONCE, layout.ALL_ODDS
ALL_ALIKE = layout.ALIKE_ODDS / ALL_ODDS
WEIGHT_SCALE = 100  # clues that weigh so much make a hand e times less likely
_ALLOWANCES = [int(-WEIGHT_SCALE * log((byte + 0.5) / 256)) for byte in range(256)]
_SWAPS_A_CARD = 6
_MOST_REMEMBERED = 1 << 20

Plays = tuple[tuple[int, Cards], ...]  # those of one trick, each with its seat


class Story(NamedTuple):
    """What has happened in a hand, as everyone saw it."""

    played: Cards = ()  # the table too
    table: Cards = ()
    order: tuple[int, ...] = ()  # the seats that are out
    frozen: int = 0
    tricks: tuple[Plays, ...] = ()  # which matter only for their chops


class Until(IntEnum):
    """How far a playout must go."""

    FIRST_IS_OUT = layout.FIRST_IS_OUT
    VIEWER_IS_OUT = layout.VIEWER_IS_OUT
    HAND_IS_OVER = layout.HAND_IS_OVER


class Endings(NamedTuple):
    """How each sample ends for the viewer."""

    wins: Sequence[int]  # 1 for going out first
    payoffs: Sequence[int]  # twice the place; or if the hand is played to its end, the points


class Trait(IntEnum):
    """What sampling can tell about a rank in a hand."""

    HAS_ONE = layout.HAS_ONE
    HAS_TWO = layout.HAS_TWO
    HAS_LOOSE = layout.HAS_LOOSE
    HAS_LOOSE_PAIR = layout.HAS_LOOSE_PAIR
    IN_RUN = layout.IN_RUN
    FITS_RUN = layout.FITS_RUN
    HAS_NEXT = layout.HAS_NEXT
    EXTENDS_RUN = layout.EXTENDS_RUN


class Kernels(NamedTuple):
    """One way to run the kernels."""

    is_compiled: bool
    sample: layout.Kernel
    search: layout.Kernel

    def words(self, values: Iterable[int]) -> "list[int] | array[int]":
        return array("q", values) if self.is_compiled else list(values)


PLAIN = Kernels(False, playouts.sample, search.search)


@cache
def _compiled() -> Kernels | None:
    try:
        from tretten_replay.analysis.kernels.compiled import compiled
    except (ImportError, OSError):  # the second, when LLVM's library does not load
        return None
    return Kernels(True, compiled(playouts.sample), compiled(search.search))


def fastest_kernels() -> Kernels:
    """The compiled ones, if Numba is installed and not turned off."""
    return PLAIN if os.environ.get(NO_NUMBA, "0") not in ("", "0") else _compiled() or PLAIN


class Board:
    """A table of so many seats under some rules. Every card put on it must have its suit.

    Each seat has the first of the styles, until `sample` draws another.
    """

    def __init__(
        self,
        rules: Rulebook,
        seats: int,
        kernels: Kernels,
        styles: Iterable[Style] = (CAREFUL,),
        spare: int = 0,
    ) -> None:
        self.rules, self.seats, self.kernels = rules, seats, kernels
        hand_size = deck_for(rules, seats).hand_size
        self.tables = rule_tables(rules, hand_size)
        self.value = {card: value for value, card in enumerate(rules.deck)}
        self.memory: layout.Memory = kernels.words([0]) * (layout.SEEN + spare)
        self.write(0, self.tables.words)
        self.stakes = stakes_for(rules, seats, self.tables)
        for address, words in self.stakes.words.items():
            self.write(address, words)
        for number, style in enumerate(styles):
            self.set_style(number, style)
        self.write(layout.STYLE_OF, [layout.STYLE_LIST] * seats)
        self._deck_counts = counts_of(unseen_cards(rules, deck_for(rules, seats), ()))
        self.memory[layout.SEAT_COUNT] = seats
        self.memory[layout.HAND_SIZE] = hand_size
        self._dealt: list[Cards] = [()] * seats
        self._has_clues = False

    def write(self, address: int, values: Iterable[int]) -> None:
        words = self.kernels.words(values)
        self.memory[address : address + len(words)] = words

    def set_style(self, number: int, style: Style) -> None:
        """It takes hold as cards are dealt."""
        self.write(layout.STYLE_LIST + number * layout.STYLE_WORDS, style_words(style, self.tables))

    def tell(self, viewer: int, story: Story) -> None:
        memory = self.memory
        self.write(layout.STORY, [0] * layout.STORY_WORDS)
        memory[layout.VIEWER], memory[layout.FROZEN] = viewer, story.frozen
        memory[layout.GONE_OUT] = len(story.order)
        memory[layout.PLACES] = sum(place << 4 * seat for place, seat in enumerate(story.order, 1))
        memory[layout.UNPLAYED] = self._deck_counts - counts_of(story.played)
        memory[layout.PLAYED] = sum({1 << self.value[card] for card in story.played})
        for plays in story.tricks:
            trick = tricks.lead_by(0, 0)
            for seat, cards in plays:
                payoff.note_chop(memory, trick, seat, self._kind(cards), self._price(cards))
                trick = tricks.trick_of(self._kind(cards), 0, seat, 0, 0, 0)
        memory[layout.TABLE_PRICE] = self._price(story.table)
        self.write(layout.STORY_SO_FAR, memory[layout.STORY : layout.STORY_SO_FAR])

    def _kind(self, cards: Cards) -> int:
        return self.tables.kind_of(self.rules.read(cards)) if cards else layout.EMPTY

    def _price(self, cards: Cards) -> int:
        return sum(self.stakes.of((card,)) for card in cards)

    def deal(self, seat: int, cards: Cards) -> None:
        self._dealt[seat] = cards = self.rules.sort(cards)
        self.memory[layout.DEALT + seat] = len(cards)
        self.write(layout.VALUE + seat * layout.SLOTS, map(self.value.__getitem__, cards))
        hands.take_up(self.memory, seat)

    def kept(self, seat: int, played: Cards) -> int:
        """The slots that a play leaves."""
        return (1 << len(self._dealt[seat])) - 1 ^ self.all_slots_of(seat, played)[0]

    def all_slots_of(self, seat: int, cards: Cards) -> list[int]:
        """Every way to take these cards, since two decks may put one card in two slots."""
        dealt, ways = self._dealt[seat], [0]
        for card in dict.fromkeys(cards):
            slot, taken = 1 << dealt.index(card), cards.count(card)
            options = (slot, slot << 1) if dealt.count(card) > taken else (slot * (2**taken - 1),)
            ways = [way | option for way in ways for option in options]
        return ways

    def cards_in(self, seat: int, slots: int) -> Cards:
        return tuple(card for slot, card in enumerate(self._dealt[seat]) if slots >> slot & 1)

    def patterns(self, seat: int) -> range:
        """The addresses of the patterns in a seat's cards as dealt."""
        first = hands.first_pattern(self.memory, seat, 1)
        return range(first, self.memory[layout.PATTERNS_END + seat], layout.PATTERN_WORDS)

    def trick(self, turn: int, table: Cards, owner: int, passed: int, seats: int) -> int:
        if not table:
            return tricks.lead_by(turn, seats)
        return tricks.trick_of(*self._read(table), owner, turn, passed, seats)

    def trick_in(self, state: State, turn: int) -> int:
        table = state.table.cards if state.table else ()
        return self.trick(turn, table, state.owner, state.passed, state.holding)

    def after(self, trick: int, seat: int, cards: Cards) -> int:
        """The trick after a play, or after a pass for no cards."""
        if not cards:
            return tricks.after_pass(self.memory, trick, seat)
        return tricks.after_play(self.memory, trick, seat, *self._read(cards))

    def _read(self, cards: Cards) -> tuple[int, int]:
        play = self.rules.read(cards)
        return self.tables.kind_of(play), self.value[play.cards[-1]]

    def choose(self, trick: int, seat: int, dice: int = 0, with_lowest: bool = False) -> Cards:
        """The move in the seat's style, if need be with its lowest card. A pass has none."""
        memory = self.memory
        memory[layout.DICE] = dice
        lowest = layout.END_PATTERN + seat * layout.SLOTS
        end = lowest if with_lowest else layout.PATTERNS_END + seat
        pattern = policy.choose(memory, trick, seat, memory[end])
        if pattern == policy.PASS:
            return ()
        return self.cards_in(seat, hands.lowest_cards(memory, trick, seat, pattern))

    def weigh_clues(self, weights: Sequence[Sequence[Sequence[int]]]) -> None:
        """By style, clue and trait: how unlikely a rank that the clue is about is to have it."""
        for style, rows in enumerate(weights):
            first = layout.CLUE_WEIGHTS + style * layout.MOST_CLUES * layout.TRAIT_COUNT
            self.write(first, chain(*rows))

    def suspect(self, odds: Sequence[Sequence[int]], clues: Sequence[Sequence[int]]) -> None:
        """For each seat: its styles' shares of `ALL_ODDS`, and the ranks of each clue."""
        for seat in range(self.seats):
            self.write(layout.STYLE_ODDS + seat * layout.STYLES, odds[seat])
            masks = [*(clues[seat] if clues else ()), *[0] * layout.MOST_CLUES]
            self.write(layout.CLUES + seat * layout.MOST_CLUES, masks[: layout.MOST_CLUES])
            self.memory[layout.DOUBTS_LISTED + seat] = 0
        self._has_clues = any(map(any, clues))

    def hide(self, left: Sequence[int], pool: Sequence[Card], sure: int) -> None:
        """Say what `sample` deals to the others. The first `sure` cards of the pool are in play."""
        memory = self.memory
        self.write(layout.DEALT, left)
        memory[layout.POOL_SIZE], memory[layout.POOL_SURE] = len(pool), sure
        self.write(layout.POOL, map(self.value.__getitem__, pool))
        memory[layout.SWAPS] = _SWAPS_A_CARD * len(pool) * self._has_clues
        if not memory[layout.ALLOWANCE]:
            self.write(layout.ALLOWANCE, _ALLOWANCES)
            self.write(layout.RUN_RANKS, self.tables.run_ranks)

    def candidate(self, seat: int, cards: Cards | None) -> tuple[int, int]:
        """A move as `sample` takes it. For None, the seat makes no move first."""
        if cards is None:
            return -1, layout.EMPTY
        return self.all_slots_of(seat, cards)[0], self._kind(cards)

    def choices(self, trick: int) -> list[Cards]:
        """The viewer's move in each of the styles, which must all be set."""
        memory, viewer = self.memory, self.memory[layout.VIEWER]
        memory[layout.TRICK], memory[layout.UNTIL] = trick, layout.STYLES_HAVE_CHOSEN
        self.kernels.sample(memory, viewer, 0, 0)
        slots = memory[layout.CHOICES : layout.CHOICES + layout.STYLES]
        return [self.cards_in(viewer, each) for each in slots]

    def sample(
        self, trick: int, moves: Sequence[tuple[int, int]], until: Until, seed: int, deals: int
    ) -> Iterator[Endings]:
        """Play each of the viewer's moves out on the same deals, up to `SAMPLES_AT_ONCE`."""
        memory = self.memory
        memory[layout.TRICK], memory[layout.UNTIL] = trick, until.value
        for first in range(0, len(moves), layout.CANDIDATES_AT_ONCE):
            some = moves[first : first + layout.CANDIDATES_AT_ONCE]
            rows = [layout.CANDIDATES + n * layout.CANDIDATE_WORDS for n in range(len(some))]
            memory[layout.CANDIDATE_COUNT] = len(some)
            for row, move in zip(rows, some, strict=True):
                memory[row + layout.MOVE_SLOTS], memory[row + layout.MOVE_KIND] = move
            self.kernels.sample(memory, memory[layout.VIEWER], seed, deals)
            for row in rows:
                wins, payoffs = row + layout.WINS, row + layout.PAYOFFS
                yield Endings(memory[wins : wins + deals], memory[payoffs : payoffs + deals])


class SearchBoard(Board):
    """Every card face up, with room to remember as many positions as a budget may settle."""

    def __init__(
        self, rules: Rulebook, held: Sequence[Cards], kernels: Kernels, budget: int
    ) -> None:
        cards = sum(map(len, held))
        remembered = min(1 << budget.bit_length(), 1 << 8 + cards // 2, _MOST_REMEMBERED)
        super().__init__(rules, len(held), kernels, spare=remembered * layout.SEEN_WORDS)
        self.memory[layout.SEEN_MASK] = remembered - 1
        end = layout.PLAY_LIST
        for seat, own in enumerate(held):
            self.deal(seat, own)
            end = self._list_plays(seat, end)

    @property
    def nodes(self) -> int:
        return self.memory[layout.NODES]

    def wins(self, trick: int, seat: int, move: Cards, last_node: int) -> bool | None:
        """Whether a move forces going out first. None if `nodes` gets to `last_node` first."""
        self._make(seat, move)
        result = self.kernels.search(self.memory, self.after(trick, seat, move), seat, last_node)
        return None if result == search.UNKNOWN else result == search.WON

    def burden_after(self, seat: int, move: Cards) -> int:
        self._make(seat, move)
        return hands.lightest_split(self.memory, seat, self.memory[layout.OUTLINE + seat])

    def _make(self, mover: int, move: Cards) -> None:
        for seat in range(self.seats):
            hands.hold(self.memory, seat, self.kept(seat, move if seat == mover else ()))

    def _list_plays(self, seat: int, end: int) -> int:
        """Hang the engine's combinations under their patterns."""
        memory, held = self.memory, self._dealt[seat]
        plays: dict[tuple[int, int], list[int]] = {}
        for play in combinations_in(held, self.rules):
            ranks = {RANK_OF[card] for card in play.cards}
            span = sum(1 << slot for slot, card in enumerate(held) if RANK_OF[card] in ranks)
            for slots in self.all_slots_of(seat, play.cards):
                plays.setdefault((span, play.size // len(ranks)), []).append(slots)
        for pattern in self.patterns(seat):
            memory[pattern + layout.FIRST_PLAY] = end
            for slots in sorted(
                plays[memory[pattern + layout.SPAN], memory[pattern + layout.EACH]]
            ):
                self.write(end, (slots, slots.bit_length() - 1))
                end += layout.PLAY_WORDS
            memory[pattern + layout.END_PLAY] = end
        return end
