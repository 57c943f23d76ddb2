"""Whose turn it is. A *trick* is one integer: all of a position but the cards held."""

from tretten_replay.analysis.kernels.layout import EMPTY, LOCKED_OUT, NEXT_SEAT, Memory

_ASKED_SHIFT = 34


def trick_of(kind: int, top: int, owner: int, turn: int, passed: int, seats: int) -> int:
    """`top` is the value of the table's top card; `passed` and `seats` are masks of seats."""
    return kind | top << 6 | owner << 12 | turn << 15 | passed << 18 | seats << 26


def kind_on(trick: int) -> int:
    return trick & 63


def top_on(trick: int) -> int:
    return trick >> 6 & 63


def owner_of(trick: int) -> int:
    return trick >> 12 & 7


def turn_of(trick: int) -> int:
    return trick >> 15 & 7


def passed_in(trick: int) -> int:
    return trick >> 18 & 255


def seats_at(trick: int) -> int:
    return trick >> 26 & 255


def asked_in(trick: int) -> int:
    """The seats that have let this moment for a chop out of turn go by."""
    return trick >> _ASKED_SHIFT


def lead_by(seat: int, seats: int) -> int:
    return trick_of(EMPTY, 0, seat, seat, 0, seats)


def without_seats(trick: int, seats: int) -> int:
    return trick & ~(seats << 26)


def next_seat(memory: Memory, seat: int, among: int) -> int:
    return memory[NEXT_SEAT + (seat << 8) + among]


def _move_on(
    memory: Memory, seat: int, kind: int, top: int, owner: int, passed: int, seats: int
) -> int:
    answerers = seats & ~passed & ~(1 << owner)
    if not answerers:
        return lead_by(owner if seats >> owner & 1 else next_seat(memory, owner, seats), seats)
    return trick_of(kind, top, owner, next_seat(memory, seat, answerers), passed, seats)


def after_play(memory: Memory, trick: int, seat: int, kind: int, top: int) -> int:
    passed = passed_in(trick) & ~(1 << seat) if memory[LOCKED_OUT] else 0
    return _move_on(memory, seat, kind, top, seat, passed, seats_at(trick))


def after_pass(memory: Memory, trick: int, seat: int) -> int:
    """Out of turn this is no pass: the seat only declines to chop."""
    if seat != turn_of(trick):
        return trick | 1 << seat + _ASKED_SHIFT
    if kind_on(trick) == EMPTY:
        return lead_by(next_seat(memory, seat, seats_at(trick)), seats_at(trick))
    kind, top, owner = kind_on(trick), top_on(trick), owner_of(trick)
    return _move_on(memory, seat, kind, top, owner, passed_in(trick) | 1 << seat, seats_at(trick))
