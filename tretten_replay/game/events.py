"""The events that a game is made of."""

import unicodedata
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, ConfigDict, Discriminator, Field, Tag

from tretten_replay.game.amounts import Amount, Price
from tretten_replay.game.cards import RANK_OF
from tretten_replay.game.rules.options import PresetName, Rules
from tretten_replay.game.scoring.prices import Thing
from tretten_replay.game.seats import MAX_PLAYERS, MIN_PLAYERS
from tretten_replay.game.times import day_of
from tretten_replay.game.validation import StrictModel, refusal
from tretten_replay.text.message import Message

FORMAT = 1
MAX_NAME = 100
MAX_NOTE = 10_000
MAX_THINGS = 32  # or cards, in one line for the score
MAX_EVENTS = 1_000_000
MOVES = frozenset({"play", "pass"})
# The types that speak of the record, and not of what happened at the table.
REMARKS = frozenset({"note", "ruling", "correction"})
# The types that bear on the score alone. They belong to a hand, whether or not it is over.
SCORE_LINES = frozenset({"chop", "caught", "payment", "pays_for_all"})


def _date_or_time(text: str) -> str:
    try:
        day_of(text)
    except ValueError:
        raise refusal(
            Message(
                "{field} must be a date (2026-03-14) or a time with its offset (2026-03-14T20:15Z)"
            )
        ) from None
    return text


def composed(name: str) -> str:
    """The one spelling of all the names that cannot be told apart by looking."""
    return unicodedata.normalize("NFC", name).strip()


def _different_names(names: tuple[str, ...]) -> tuple[str, ...]:
    seen = set()
    for name in names:
        looks = composed(name)
        if not looks:
            raise refusal(Message("{field} has a blank name"))
        if looks in seen:
            raise refusal(Message('{field} has "{name}" twice'), name=name)
        seen.add(looks)
    return names


def _known_format(version: int) -> int:
    if version > FORMAT:
        newer = Message("{field} is {version}, newer than this program's {known}: upgrade tretten")
        raise refusal(newer, version=version, known=FORMAT)
    return version


if TYPE_CHECKING:
    CardName = str
else:
    CardName = Literal[tuple(RANK_OF)]

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Text = Annotated[str, Field(max_length=MAX_NOTE)]
Seat = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]
Seq = Annotated[int, Field(ge=0, lt=2**53)]
SomeCards = Annotated[tuple[CardName, ...], Field(min_length=1)]
Things = Annotated[tuple[Thing, ...], Field(max_length=MAX_THINGS)]
Seating = Annotated[
    tuple[Name, ...],
    Field(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS),
    AfterValidator(_different_names),
]
GivenRules = Annotated[
    Annotated[PresetName, Tag("<preset>")] | Annotated[Rules, Tag("<changes>")],
    Discriminator(lambda rules: "<preset>" if isinstance(rules, str) else "<changes>"),
]
Decision = Literal["stands", "taken_back", "hand_void", "game_void"]


def _require_type(schema: dict[str, Any]) -> None:
    """`type` has a default for the sake of Python callers only."""
    schema["required"] = ["type", *schema.get("required", ())]


class BaseEvent(StrictModel):
    model_config = ConfigDict(json_schema_extra=_require_type)

    seq: Seq | None = None
    at: Annotated[str, AfterValidator(_date_or_time)] | None = None
    derived: bool | None = None
    by: Name | None = None
    typed: str | None = None
    meta: dict[str, Any] | None = None
    hash: str | None = None


_E = TypeVar("_E", bound=BaseEvent)


def unnumbered(event: _E) -> _E:
    """Without its `seq` and `hash`: as a correction holds it, or to be stored anew."""
    return event.model_copy(update={"seq": None, "hash": None})


class GameStarted(BaseEvent):
    """Begins a game: one sitting."""

    type: Literal["game_started"] = "game_started"
    format: Annotated[int, Field(ge=1), AfterValidator(_known_format)]
    id: Annotated[str, Field(min_length=1)]
    players: Seating
    rules: GivenRules | None = None
    title: Text | None = None


class Deal(BaseEvent):
    """Begins a hand. `hands` holds each seat's cards as far as they are known."""

    type: Literal["deal"] = "deal"
    players: Seating | None = None
    dealer: Seat | None = None
    hands: tuple[tuple[CardName, ...], ...] | None = None
    implied_passes: bool | None = None


class Trade(BaseEvent):
    """With three players, the lowest card is traded for the spare `card`."""

    type: Literal["trade"] = "trade"
    seat: Seat
    card: CardName | None = None


class Play(BaseEvent):
    """A seat puts cards on the table."""

    type: Literal["play"] = "play"
    seat: Seat
    cards: SomeCards


class Pass(BaseEvent):
    """A seat lets its turn go by."""

    type: Literal["pass"] = "pass"
    seat: Seat


class TrickWon(BaseEvent):
    """A claim that a seat has won the trick."""

    type: Literal["trick_won"] = "trick_won"
    seat: Seat


class Gap(BaseEvent):
    """Moves were missed here."""

    type: Literal["gap"] = "gap"


class Reveal(BaseEvent):
    """Cards that a seat holds now."""

    type: Literal["reveal"] = "reveal"
    seat: Seat
    cards: tuple[CardName, ...]


class HandOver(BaseEvent):
    """Stops the hand, and may claim its result."""

    type: Literal["hand_over"] = "hand_over"
    order: tuple[Seat, ...] | None = None
    losers: tuple[Seat, ...] | None = None
    left: tuple[Annotated[int, Field(ge=0)] | None, ...] | None = None
    places: tuple[Annotated[int, Field(ge=1, le=MAX_PLAYERS)] | None, ...] | None = None
    points: tuple[Amount | None, ...] | None = None


class InstantWin(BaseEvent):
    """A seat wins on the cards that it was dealt."""

    type: Literal["instant_win"] = "instant_win"
    seat: Seat


class Frozen(BaseEvent):
    """A seat had played no card when the first player went out. It takes no further part."""

    type: Literal["frozen"] = "frozen"
    seat: Seat


class Chop(BaseEvent):
    """A seat chopped these `things`, and those among these `cards`. The `victim` pays."""

    type: Literal["chop"] = "chop"
    seat: Seat
    victim: Seat
    things: Things | None = None
    cards: Annotated[SomeCards, Field(max_length=MAX_THINGS)] | None = None


class Caught(BaseEvent):
    """A seat was left holding these `things`, and those among these `cards`; or with nothing."""

    type: Literal["caught"] = "caught"
    seat: Seat
    things: Things | None = None
    cards: Annotated[SomeCards, Field(max_length=MAX_THINGS)] | None = None


class Payment(BaseEvent):
    """A seat pays another, for whatever the table charges."""

    type: Literal["payment"] = "payment"
    seat: Seat
    to: Seat
    points: Price


class PaysForAll(BaseEvent):
    """A seat takes on what the others would have lost."""

    type: Literal["pays_for_all"] = "pays_for_all"
    seat: Seat


class Note(BaseEvent):
    """A remark, on the game or on the event that `of` names."""

    type: Literal["note"] = "note"
    text: Text
    of: Seq | None = None

    @property
    def keeps_header(self) -> bool:
        """Whether it is nobody's remark, but a line such as `Players:` kept for the recorder."""
        return bool((self.meta or {}).get("header"))


class Ruling(BaseEvent):
    """What the table decided about an earlier event."""

    type: Literal["ruling"] = "ruling"
    of: Seq
    decision: Decision
    reason: Text | None = None


ScoreLine = Chop | Caught | Payment | PaysForAll
HandEvent = (
    Trade | Play | Pass | TrickWon | Gap | Reveal | HandOver | InstantWin | Frozen | ScoreLine
)
Correctable = GameStarted | Deal | HandEvent | Note | Ruling


class Correction(BaseEvent):
    """The record was wrong: `events` take the place of an earlier event."""

    type: Literal["correction"] = "correction"
    of: Seq
    events: tuple[Annotated[Correctable, Field(discriminator="type")], ...]
    reason: Text | None = None


Event = Correctable | Correction
TaggedEvent = Annotated[Event, Field(discriminator="type")]
