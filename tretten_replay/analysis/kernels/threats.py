"""Counting cards. A combination's *threats* are how many plays of its own shape the opponents are
likely to have against it, going by the unseen cards. They are in sixteenths, and rough.
"""

from tretten_replay.analysis.kernels.hands import best_top
from tretten_replay.analysis.kernels.layout import (
    ANSWERING_SHARE,
    CHOP,
    COUNTS,
    EACH,
    EACH_RANK,
    HELD,
    KIND,
    KIND_SIZE,
    KIND_SORT,
    LOCKED_OUT,
    MOST_CARDS,
    MOST_OF_A_RANK,
    MOST_THREATS,
    PLAYED,
    RANK_REACH,
    RANKS,
    REACH,
    STOCK_NUMBER,
    THREATS,
    TOP,
    UNPLAYED,
    UNSEEN,
    UNSEEN_CARDS,
    Memory,
    count_bits,
    lowest_index,
)
from tretten_replay.analysis.kernels.tricks import passed_in, seats_at

_LOW_HALVES = 0x0F0F0F0F0F0F0F
_THREAT_BITS = 10


def _cards_in(counts: int) -> int:
    return ((counts & _LOW_HALVES) + (counts >> 4 & _LOW_HALVES)) % 255


def _ranks_with(counts: int, cards: int) -> int:
    return count_bits(counts + (8 - cards) * EACH_RANK & 8 * EACH_RANK)


def count_cards(memory: Memory, trick: int, seat: int) -> None:
    """Once for a decision, before any threats are asked for."""
    memory[STOCK_NUMBER] += 1
    memory[UNSEEN] = memory[UNPLAYED] - memory[COUNTS + seat]
    others, locked_out = seats_at(trick) & ~(1 << seat), passed_in(trick) * memory[LOCKED_OUT]
    ones = twos = threes = most = answering = 0
    while others:
        cards = count_bits(memory[HELD + lowest_index(others)])
        answering += 0 if others & -others & locked_out else cards
        others &= others - 1
        ones, twos, most = ones + cards, twos + cards * (cards - 1), max(most, cards)
        threes += cards * (cards - 1) * (cards - 2)
    memory[UNSEEN_CARDS] = unseen = max(_cards_in(memory[UNSEEN]), ones, 1)
    part, lacks = 65536 // unseen, 256
    memory[REACH], memory[REACH + 1] = ones * part, twos * part * part >> 16
    memory[REACH + 2], memory[MOST_CARDS] = threes * part * part * part >> 32, most
    memory[ANSWERING_SHARE] = 256 * answering // max(ones, 1)
    for cards in range(2 * MOST_OF_A_RANK + 1):
        memory[RANK_REACH + cards] = 256 - lacks
        lacks = lacks * (65536 - most * part) >> 16


def _sixteenths(threats: int) -> int:
    return min(threats + 4095 >> 12, MOST_THREATS)


def threats_to_card(memory: Memory, value: int) -> int:
    of_rank = memory[UNSEEN] >> (value & ~3)
    suits = count_bits(~memory[PLAYED] >> value + 1 & 7 >> (value & 3))
    return _sixteenths((_cards_in(of_rank >> 4) + min(suits, of_rank & 15)) * memory[REACH])


def _threats_to_straight(memory: Memory, size: int, top: int) -> int:
    """Those in the fullest hand, and in the others by their sizes."""
    total = 0
    for high in range(max(top + 1, size - 1), RANKS):
        chance = 1024
        for rank in range(high + 1 - size, high + 1):
            chance = chance * memory[RANK_REACH + (memory[UNSEEN] >> 4 * rank & 15)] >> 8
        total += chance
    return _sixteenths(total * memory[REACH] * memory[UNSEEN_CARDS] // memory[MOST_CARDS] >> 11)


def _count_threats(memory: Memory, seat: int, pattern: int) -> int:
    kind, each, top = memory[pattern + KIND], memory[pattern + EACH], memory[pattern + TOP]
    size, higher = memory[KIND_SIZE + kind], memory[UNSEEN] >> 4 * top + 4
    if size > memory[MOST_CARDS]:
        return 0
    if size == 1:
        return threats_to_card(memory, best_top(memory, seat, top))
    if each == 1:
        return _threats_to_straight(memory, size, top)
    ways = _ranks_with(higher, each) + 2 * _ranks_with(higher, each + 1)
    threats = (ways + 3 * _ranks_with(higher, each + 2)) * memory[REACH + min(each, 3) - 1]
    for more in range(1, size // each):  # each further pair must be found too
        threats = threats * (memory[MOST_CARDS] - more) // (14 * more)
    return _sixteenths(threats >> 3 if memory[KIND_SORT + kind] == 1 + CHOP else threats)


def threats_to(memory: Memory, seat: int, pattern: int) -> int:
    if memory[pattern + THREATS] >> _THREAT_BITS != memory[STOCK_NUMBER]:
        threats = _count_threats(memory, seat, pattern)
        memory[pattern + THREATS] = memory[STOCK_NUMBER] << _THREAT_BITS | threats
    return memory[pattern + THREATS] & (1 << _THREAT_BITS) - 1
