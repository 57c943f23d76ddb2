"""What each key of the pad means at one moment of a hand, as the engine has it.

A set of ranks or of suits is a bit mask, lowest first. A key that is not `open` is only dimmed.
"""

from collections.abc import Sequence
from functools import lru_cache

from pydantic import BaseModel

from tretten_replay.formats.sheet.grammar import Line
from tretten_replay.formats.sheet.writing import spelled
from tretten_replay.game.cards import NO_SUIT, RANK_OF, RANKS, SUIT_NAMES, SUIT_SYMBOLS
from tretten_replay.game.check import shape_name
from tretten_replay.game.combinations import SETS, SHAPES, Combination, Shape, answer
from tretten_replay.game.inference.turns import end_trick, take_play, turn_in_doubt, weigh_cards
from tretten_replay.game.play.state import Phase, State
from tretten_replay.game.play.turns import judge_cards, need_not_wait, skipped_by
from tretten_replay.game.rules.deck import LONG_HAND_SIZE
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.game.seats import clockwise, mask_of, seats_in
from tretten_replay.game.verdicts import LEGAL, Verdict
from tretten_replay.text.message import Message, Term
from tretten_replay.views.phone.words import Sentence

_EVERY_RANK = (1 << len(RANKS)) - 1
_LABELS: dict[Shape, Message] = {
    # Translators: this and the next five are a phone's keys, six abreast: about 8 letters.
    "single": Message("single"),
    "pair": Message("pair"),
    "triple": Message("triple"),
    "quad": Message("quad"),
    "straight": Message("straight"),
    # Translators: the key for several pairs at once, beside the key "pair": about 8 letters.
    "pairs": Message("pairs"),
}
# Translators: the same key, at a table where the pairs must be of ranks in a row.
_PAIRS_IN_A_ROW = Term("of ranks in a row", "pairs")
_BOTH_ENDS = Message("Tap both ends")
_EACH_CARD = Message("Tap each card")
_EACH_PAIR = Message("Tap each pair")


class Reading(BaseModel):
    """How the rank keys make a play."""

    label: Sentence
    hint: Sentence = ""
    seat: int | None = None  # whose it is, unless a name is tapped; with none, one must be
    copies: int = 1  # of each rank
    taps: int = 1  # how many rank keys make it whole; 0 is as many as it takes
    below: int = 0  # so many ranks under the tapped one belong to it
    fills: bool = False  # so do those between the tapped ones
    open: int = _EVERY_RANK
    then: list[int] = []  # for each first rank, those open to the second tap
    passes: dict[int, list[str]] = {}  # the lines to send before it, by whose it is
    tie: int | None = None  # the top rank at which a suit decides
    open_suits: int = 0


class NameKey(BaseModel):
    line: str  # the cards follow it
    reading: int  # what it picks, unless a shape is tapped
    open: bool


class SuitKey(BaseModel):
    label: Sentence
    suit: str
    text: str


class Pad(BaseModel):
    """A card is written as its rank's text, then its suit's or `no_suit`."""

    ranks: Sequence[str] = RANKS
    suits: list[SuitKey]
    no_suit: str = NO_SUIT
    names: list[NameKey]
    readings: list[Reading]  # one for each shape key, one for any cards, and perhaps an answer
    reading: int  # the one that holds until a key picks another
    any_cards: int = len(SHAPES)
    lines: dict[str, str]  # `undo`, `gap`, `misdeal`, and `pass` if someone can


def pad_of(state: State, players: Sequence[str]) -> Pad:
    """The state is to know no card but those played."""
    rules, table = state.terms.rules, state.table
    spare = tuple(state.cards.in_full().unseen_by_rank())
    turn = None if turn_in_doubt(state) else state.turn
    cleared = end_trick(state, state.owner) if table else state
    leader = None if turn is None else cleared.turn
    passes = [spelled(Line("pass", name)) for name in players]
    # The table's own player can only be leading, and the engine then fills in the passes.
    plain = not table or (leader == state.owner and state.terms.implied_passes)
    unwritten = [passes[seat] for seat in clockwise(state.answerers, state.owner)]
    readings, answers = [], list[Combination]()
    for shape in SHAPES:
        plays = _possible(rules, shape, spare)
        chops = [play for play in plays if table and _chops(play, table)]
        answers += chops
        reading = _by_shape(shape, rules, plays if chops else _leads(cleared, leader, plays))
        if not chops:  # a chop and a lead look alike, so their player is named
            reading.seat = leader
            reading.passes = {} if plain or leader is None else {leader: unwritten}
        readings.append(reading)
    readings.append(Reading(label=Message("any cards"), seat=turn, hint=_EACH_CARD, taps=0))
    usual = 0
    if table and table.shape:
        usual, (reading, plays) = len(readings), _answering(state, table, spare)
        reading.seat = turn
        for seat in () if state.terms.implied_passes else seats_in(state.answerers):
            reading.passes[seat] = [passes[each] for each in skipped_by(state, seat)]
        readings.append(reading)
        answers += plays

    def name_key(seat: int) -> NameKey:
        waits = bool(state.answerers >> seat & 1)
        may_lead = leader == seat or (leader is None and state.holding >> seat & 1)
        may_answer = (
            play.size <= state.left[seat] and (waits or need_not_wait(state, seat, play))
            for play in answers
        )
        return NameKey(
            line=spelled(Line("play", players[seat])) + ":",
            reading=0 if seat == state.owner or (seat == leader and not waits) else usual,
            open=bool(may_lead) or any(may_answer),
        )

    lines = {"undo": "undo", "gap": spelled(Line("gap")), "misdeal": spelled(Line("misdeal"))}
    return Pad(
        suits=[
            SuitKey(label=SUIT_NAMES[suit], suit=suit, text=SUIT_SYMBOLS[suit])
            for suit in rules.suit_order
        ],
        names=list(map(name_key, range(len(players)))),
        readings=readings,
        reading=usual,
        lines=lines | ({"pass": passes[turn]} if table and turn is not None else {}),
    )


def _chops(play: Combination, table: Combination) -> bool:
    return (play.shape, play.size) != (table.shape, table.size) and answer(play, table) is LEGAL


@lru_cache(64)
def _plays(rules: Rulebook, shape: Shape) -> list[tuple[Combination, int]]:
    """With no suits, each with its set of ranks. Of several pairs it has only the runs."""
    copies = _copies(shape)
    spans = ((low, top) for top in range(len(RANKS)) for low in range(top + 1))
    runs = (range(low, top + 1) for low, top in spans)
    return [
        (rules.read(tuple(RANKS[rank] + NO_SUIT for rank in run) * copies), mask_of(run))
        for run in runs
        if rules.shape_of(list(run) * copies) == shape
    ]


def _copies(shape: Shape) -> int:
    return SETS.index(shape) + 1 if shape in SETS else 1 + (shape == "pairs")


def _with_spare(spare: Sequence[int], copies: int) -> int:
    return mask_of(rank for rank, count in enumerate(spare) if count >= copies)


def _possible(rules: Rulebook, shape: Shape, spare: Sequence[int]) -> list[Combination]:
    """Those that the cards not yet played can make."""
    enough = _with_spare(spare, _copies(shape))
    plays = [play for play, ranks in _plays(rules, shape) if not ranks & ~enough]
    if _are_loose(rules, shape):  # one of each size and top rank stands for the rest
        pairs = [(rank + NO_SUIT,) * 2 for at, rank in enumerate(RANKS) if enough >> at & 1]
        for count in range(1, LONG_HAND_SIZE // 2):
            plays += [rules.read(sum(pairs[:count], top)) for top in pairs[count:]]
    return plays


def _are_loose(rules: Rulebook, shape: Shape) -> bool:
    """Whether its ranks need not follow one another, so that each must be tapped."""
    return shape == "pairs" and rules.shape_of((0, 0, 2, 2)) == shape


def _leads(state: State, leader: int | None, plays: list[Combination]) -> list[Combination]:
    seat = state.left.index(max(state.left)) if leader is None else leader
    plays = [play for play in plays if play.size <= state.left[seat]]
    if state.phase is Phase.OPENING:
        opener = seats_in(state.terms.openers)[0]
        return [play for play in plays if _opens(state, opener, play)]
    if leader is None:
        return plays
    return [play for play in plays if judge_cards(state, seat, play) is LEGAL]


@lru_cache(2048)  # every hand begins alike
def _opens(state: State, seat: int, play: Combination) -> bool:
    return not take_play(state, seat, play.cards)[1].is_finding


def _by_shape(shape: Shape, rules: Rulebook, plays: list[Combination]) -> Reading:
    reading = Reading(label=_LABELS[shape], copies=_copies(shape))
    then = [0] * len(RANKS)
    for play in plays:
        low = RANK_OF[play.cards[0]]
        then[low] |= 1 << play.rank
        then[play.rank] |= 1 << low
    reading.open = mask_of(rank for rank, others in enumerate(then) if others)
    if _are_loose(rules, shape):
        reading.taps, reading.hint = 0, _EACH_PAIR
    elif shape not in SETS:
        reading.taps, reading.hint, reading.fills, reading.then = 2, _BOTH_ENDS, True, then
        if shape == "pairs":
            reading.label = _PAIRS_IN_A_ROW
    return reading


def _answering(
    state: State, table: Combination, spare: Sequence[int]
) -> tuple[Reading, list[Combination]]:
    """In the table's shape and size. With it come the plays that may beat the table."""
    assert table.shape is not None
    rules, copies = state.terms.rules, _copies(table.shape)
    count, enough = table.size // copies, _with_spare(spare, copies)
    reading = Reading(label=shape_name(table), copies=copies, below=count - 1)
    plays = [
        play
        for play in _possible(rules, table.shape, spare)
        if play.size == table.size and not answer(play, table).is_finding
    ]
    if tie := next((play for play in plays if play.rank == table.rank), None):
        tops = (RANKS[tie.rank] + suit for suit in NO_SUIT + rules.suit_order)
        bare, *suited = (_weigh(state, rules.read((*tie.cards[:-1], top))) for top in tops)
        if bare.is_finding:
            plays = [play for play in plays if play.rank != tie.rank]
        elif bare.is_undecided and not all(each.is_undecided for each in suited):
            fair = (place for place, verdict in enumerate(suited) if not verdict.is_finding)
            reading.tie, reading.open_suits = tie.rank, mask_of(fair)
    reading.open = mask_of(play.rank for play in plays)
    if _are_loose(rules, table.shape):
        reading.taps, reading.below, reading.hint = count, 0, _EACH_PAIR
        reading.open = enough if plays else 0
    return reading, plays


def _weigh(state: State, play: Combination) -> Verdict:
    """As the play of whoever has most room for it."""
    others = (seat for seat in seats_in(state.holding) if seat != state.owner)
    seat = max(others, key=state.left.__getitem__)
    known = state.cards.play(seat, play)
    return known if isinstance(known, Verdict) else weigh_cards(state, seat, play, known)
