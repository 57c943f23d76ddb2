"""The score as a keeper would write it: a grid, and a sentence for all that bears on it."""

from collections.abc import Iterable, Mapping, Sequence

from tretten_replay.game.amounts import Points, figure, money_figure, share, stake_in
from tretten_replay.game.events import Event
from tretten_replay.game.narration import describe
from tretten_replay.game.scoring.hand_score import Charge, HandScore, Missing
from tretten_replay.game.scoring.prices import things_named
from tretten_replay.game.scoring.schemes import DEFAULT_SCHEME, Scheme
from tretten_replay.game.scoring.scorecard import Score, Transfer
from tretten_replay.text.message import Layout, Message, Plural, Term, joined
from tretten_replay.text.words import PLACES, listed
from tretten_replay.views.grid import Grid, Marked

TOTAL = Message("Total")
SETTLING_UP = Message("Who pays whom")
OPEN, UNSCORED = "?", "–"

_SCHEME_NAMES = {
    # Translators: these five are names to type after --scoring. Keep each, after a word or two
    # that say what it is.
    "cards-left": Term("a scoring", "cards-left"),
    "points": Term("a scoring", "points"),
    "places": Term("a scoring", "places"),
    "count-cards": Term("a scoring", "count-cards"),
    "big-two": Term("a scoring", "big-two"),
}
_MISSING = {
    "order": Message("The order of {names} is not known, so they share their points."),
    "count": Message("The cards left are not known for {names}, and cost nothing."),
    "chopped_colour": Message(
        "{first} chopped a 2 of unknown colour, so {last} pays the lower price."
    ),
    "leftover_colour": Message(
        "{first} was left with a 2 of unknown colour, and pays the lower price."
    ),
}
_CLASHES = {
    "frozen_ahead": Message(
        "{first} is written as frozen, but also as ahead of {last}: correct one of the two."
    ),
    "frozen_in_chop": Message("{first} was frozen, but is written in a chop, which is counted."),
    "caught_when_out": Message("{first} went out, but is written as caught, and pays for it."),
    "caught_too_many": Message(
        "{first} is written as caught with more cards than were left, and pays for them."
    ),
}


def score_grid(score: Score, last: int | None = None) -> Grid:
    """A row a hand, or for only the `last` few, and then the totals of them all."""
    hands = score.hands[-last:] if last else score.hands
    rows = (
        (
            Marked(str(hand.hand), OPEN) if hand.missing else str(hand.hand),
            hand.points,
            hand.players,
        )
        for hand in hands
    )
    return points_grid(Message("Hand"), rows, score.totals)


def points_grid(
    heading: str,
    rows: Iterable[tuple[str, Mapping[str, Points], Sequence[str]]],
    totals: Mapping[str, Points],
) -> Grid:
    """A row is its name, its points and who had a seat. The cell of anyone else is empty."""
    cells = [
        [name, *(cell(points, each) if each in seated else "" for each in totals)]
        for name, points, seated in rows
    ]
    ahead = leaders(totals)
    sums = (
        Marked(figure(total, signed=True), "", "winning" if name in ahead else "")
        for name, total in totals.items()
    )
    return Grid([heading, *totals], [*cells, [TOTAL, *sums]])


def cell(points: Mapping[str, Points], name: str) -> str:
    return figure(points[name], signed=True) if points else UNSCORED


def leaders(totals: Mapping[str, Points]) -> list[str]:
    """Nobody, while all are level."""
    most = max(totals.values(), default=0)
    ahead = [name for name, total in totals.items() if total == most]
    return ahead if len(ahead) < len(totals) else []


def explanation(hand: HandScore, scheme: Scheme) -> list[str]:
    """Where each of a hand's points came from."""
    lines = [charge_line(charge, hand.players, scheme) for charge in hand.charges]
    if all(charge.cause != "frozen" for charge in hand.charges):
        return lines
    among = Message("{line}, with someone frozen")
    charges = zip(hand.charges, lines, strict=True)
    return [among.fill(line=line) if each.cause == "place" else line for each, line in charges]


def charge_line(charge: Charge, players: Sequence[str], scheme: Scheme) -> str:
    """`Cam pays Ada 2: a red 2 chopped at move 14`"""
    payees = listed([players[seat] for seat in charge.payees])
    if charge.payer is None:
        what = Message("{payees} gets {points}")
    elif not charge.payees:
        what = Message("{payer} loses {points}")
    elif len(charge.payees) == 1:
        what = Message("{payer} pays {payees} {points}")
    else:
        what = Message("{payer} pays {payees} {points} each")
    payer = "" if charge.payer is None else players[charge.payer]
    why = _why(charge, scheme)
    if charge.instead_of is not None:
        why = Message("{cause}, on behalf of {name}", cause=why, name=players[charge.instead_of])
    return joined(": ", [what.fill(payer=payer, payees=payees, points=figure(charge.points)), why])


def _why(charge: Charge, scheme: Scheme) -> str:
    things = listed(things_named(charge.things)) or Message("nothing")
    match charge.cause:
        case "place":
            places = [PLACES[place - 1] for place in charge.places]
            words = (
                Message("a share of {places} place") if places[1:] else Message("{places} place")
            )
            return words.fill(places=listed(places))
        case "cards":
            count = charge.cards or 1
            left = Plural("{count} card left", "{count} cards left", count)
            each = share(scheme.cost_of(count), count)
            return (
                left if each == 1 else Message("{left}, at {n} a card", left=left, n=figure(each))
            )
        case "chop" if charge.move:
            return Message("{things} chopped at move {move}", things=things, move=charge.move)
        case "chop":
            return Message("{things} chopped", things=things)
        case "leftovers":
            return Message("caught with {things}", things=things)
        case "frozen":
            return Message("frozen")
        case "instant_win":
            return Message("an instant win")
        case "payment":
            return Message("a payment")
        case "written":
            return Message("as written")


def hand_notes(hand: HandScore) -> list[str]:
    """Why a hand is unscored or open, and what was written of it in vain or at odds."""
    return [
        *([unscored_line(hand)] if hand.unscored else ()),
        *(missing_line(missing, hand.players) for missing in hand.missing),
        *(uncounted_line(line, hand.players) for line in hand.uncounted),
        *(_about(_CLASHES[what], seats, hand.players) for what, seats in hand.clashes),
    ]


def game_notes(score: Score) -> list[str]:
    """The notes of every hand. One that holds for several is said once."""
    hands: dict[str, list[int]] = {}
    for hand in score.hands:
        if hand.has_notes:
            for note in dict.fromkeys(hand_notes(hand)):
                hands.setdefault(note, []).append(hand.hand)
    return [
        Plural("Hand {n}: {note}", "Hands {n}: {note}", len(each), n=runs(each), note=note)
        for note, each in hands.items()
    ]


def runs(numbers: Sequence[int]) -> str:
    """`1–4, 7`"""
    among = set(numbers)
    firsts = (number for number in numbers if number - 1 not in among)
    lasts = (number for number in numbers if number + 1 not in among)
    return ", ".join(f"{a}–{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))


def missing_line(missing: Missing, players: Sequence[str]) -> str:
    return _about(_MISSING[missing.what], missing.seats, players)


def _about(words: Message, seats: Sequence[int], players: Sequence[str]) -> str:
    names = [players[seat] for seat in seats]
    return words.fill(names=listed(names), first=names[0], last=names[-1])


def uncounted_line(line: Event, players: Sequence[str]) -> str:
    return Message('"{line}" does not count in this scoring.', line=describe(line, players))


def unscored_line(hand: HandScore) -> str:
    if hand.unscored == "void":
        return Message("Void, so it scores nothing.")
    if hand.unscored == "unfinished":
        return Message("Unfinished, so it scores nothing.")
    size = len(hand.players)
    return Message(
        "Not scored, since the scoring has no places for {size} players."
        ' Give its "places" a list for each size of table, such as {example}.',
        size=size,
        example=Layout('"{size}": {places}', size=size, places=list(range(size))[::-1]),
    )


def money(amount: Points, scheme: Scheme, signed: bool = False) -> str:
    """`3,000 đ`, `12.50 kr`"""
    return joined(" ", [(money_figure if scheme.unit else figure)(amount, signed), scheme.unit])


def scheme_name(name: str) -> str:
    return _SCHEME_NAMES.get(name, name)


def stake_line(scheme: Scheme) -> str:
    return Message("{stake} a point", stake=stake_in(scheme.stake or 1, scheme.unit))


def points_line(hand: HandScore) -> str:
    each = (Layout("{name} {n}", name=name, n=figure(n, True)) for name, n in hand.points.items())
    words = Message("Points, as far as known: {each}") if hand.open else Message("Points: {each}")
    return words.fill(each=joined(", ", each)) if hand.points else ""


def transfer_line(transfer: Transfer, scheme: Scheme) -> str:
    """`Cam pays Ada 3,000 đ (3 points)`"""
    amount = money(transfer.amount, scheme)
    if transfer.amount != transfer.points:
        amount = Layout("{money} ({points})", money=amount, points=count_points(transfer.points))
    pays = Message("{payer} pays {payee} {amount}")
    return pays.fill(payer=transfer.payer, payee=transfer.payee, amount=amount)


def count_points(points: Points) -> str:
    return Plural("{n} point", "{n} points", 1 if points == 1 else 2, n=figure(points))


def settling_lines(score: Score) -> list[str]:
    """Who pays whom. Where that cannot be said of a game for money, why not."""
    if lines := [transfer_line(transfer, score.scheme) for transfer in score.settle]:
        return lines
    if not (rest := sum(score.totals.values())):
        return [Message("Nobody owes anything.")] if any(h.points for h in score.hands) else []
    uneven = Message("The totals add up to {sum}, not 0, so there is no settling up.")
    lines = [uneven.fill(sum=figure(rest, signed=True))]
    if score.scheme.name == DEFAULT_SCHEME:
        paid = Message("To have the winner paid for the cards left, score by {scoring}.")
        lines.append(paid.fill(scoring="count-cards"))
    return lines if score.scheme.stake else []


def reached_line(score: Score) -> str:
    """Empty until someone's total has come to `play_to`."""
    if not (names := score.reached):
        return ""
    return Plural(
        "{names} has reached {goal}, which ends the evening.",
        "{names} have reached {goal}, which ends the evening.",
        len(names),
        names=listed(names),
        goal=figure(score.scheme.play_to or 0),
    )
