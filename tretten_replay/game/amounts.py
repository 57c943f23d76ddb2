"""Points and money: exact inside, and shown to two decimals at most."""

from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from pydantic import PlainValidator, WithJsonSchema

from tretten_replay.game.validation import refusal
from tretten_replay.text.message import Layout, Message, joined
from tretten_replay.text.quoting import quoted

MAX_AMOUNT = 10**9
MAX_DECIMALS = 6

# Whole amounts stay `int`, which is many times faster to add up.
Points = int | Fraction


def _written_amount(value: object) -> int | float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        cause = Message("{field} must be a number, such as 2 or 0.5, not {value}")
    elif not abs(value) <= MAX_AMOUNT:  # nan too
        cause = Message("{field} cannot be {value}: write a number from -{most:,} to {most:,}")
    elif round(value, MAX_DECIMALS) != value:
        cause = Message("{field} cannot be {value}: write at most {decimals} decimals")
    else:
        return value
    raise refusal(cause, value=quoted(value), most=MAX_AMOUNT, decimals=MAX_DECIMALS)


def _not_negative(value: object) -> int | float:
    if (amount := _written_amount(value)) < 0:
        cause = Message("{field} is what someone pays: write {positive}, not {value}")
        raise refusal(cause, positive=-amount, value=amount)
    return amount


Amount = Annotated[
    int | float,
    PlainValidator(_written_amount),
    WithJsonSchema({"type": "number", "minimum": -MAX_AMOUNT, "maximum": MAX_AMOUNT}),
]
Price = Annotated[
    int | float,
    PlainValidator(_not_negative),
    WithJsonSchema({"type": "number", "minimum": 0, "maximum": MAX_AMOUNT}),
]


def exact(written: int | float | str) -> Points:
    """The number as it was written: 0.1 is a tenth."""
    return written if isinstance(written, int) else share(Fraction(str(written)), 1)


def as_written(points: Points) -> int | float:
    """What `exact` was given. A stake may have more decimals than a figure shows."""
    return points if isinstance(points, int) else float(points)


def share(points: Points, among: int) -> Points:
    whole, rest = divmod(points, among)
    return Fraction(points, among) if rest else whole


def rounded(points: Points) -> int | float:
    """To two decimals, with a half going away from zero, so that opposites stay opposite."""
    if isinstance(points, int):
        return points
    cents = int(points * 100 + Fraction(1 if points > 0 else -1, 2))
    return cents / 100 if cents % 100 else cents // 100


def figure(points: Points, signed: bool = False) -> str:
    """`1,250.5`; `signed`, a gain has its plus."""
    shown = rounded(points)
    return Layout("{amount:+,}" if signed and shown else "{amount:,}", amount=shown)


def money_figure(amount: Points, signed: bool = False) -> str:
    """As `figure`, but `12.50`."""
    if not rounded(amount) % 1:
        return figure(amount, signed)
    return Layout("{amount:+,.2f}" if signed else "{amount:,.2f}", amount=rounded(amount))


def stake_in(stake: Points, unit: str | None) -> str:
    """`2.50 kr`. It keeps all its decimals, of which there may be six."""
    written = as_written(stake)
    decimals = len(f"{Decimal(str(written)):f}".partition(".")[2])
    decimals = 2 if unit and decimals == 1 else decimals
    return joined(" ", [Layout("{stake:,.{n}f}", stake=written, n=decimals), unit])
