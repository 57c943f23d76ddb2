"""Advice in words, for the terminal and the phone alike."""

from typing import NamedTuple

from tretten_replay.analysis.review.advice import Advice, AdvisedMove
from tretten_replay.analysis.review.reasons import card_list
from tretten_replay.analysis.review.results import Goal
from tretten_replay.analysis.review.typed_position import typed_names
from tretten_replay.text.message import Message, capitalised, joined
from tretten_replay.text.words import listed
from tretten_replay.views.review import count_deals, value_figure

_VALUES: dict[Goal, Message] = {
    "first": Message("Each figure is the chance of going out first."),
    "place": Message("Each figure is the mean place, where 1 is best."),
    "points": Message("Each figure is the points to expect from the whole hand."),
}


class Option(NamedTuple):
    move: str
    value: str
    reason: str


def position_lines(advice: Advice) -> list[str]:
    """The position as it was understood."""
    seats = len(advice.left)
    names = advice.players or typed_names(seats)
    held = card_list(advice.held)
    if advice.hand is None:
        holds = Message("You hold: {cards}", cards=held)
    else:
        at, name = f"{advice.hand}.{advice.move}", names[advice.seat]
        holds = Message("After {at}, {name} holds: {cards}", at=at, name=name, cards=held)
    if advice.opening_card:
        table = Message("To beat: nothing, but the opening must include {card}")
        table = table.fill(card=card_list((advice.opening_card,)))
    elif advice.owner is None:
        table = Message("To beat: nothing, so any combination may be led")
    else:
        table = Message("To beat: {cards}, from {name}")
        table = table.fill(cards=card_list(advice.table), name=names[advice.owner])
    around = [(advice.seat + step) % seats for step in range(1, seats)]
    counts = [Message("{name} has {count}", name=names[s], count=advice.left[s]) for s in around]
    lines: list[str] = [
        holds,
        table,
        Message("Cards left, in turn: {counts}", counts=listed(counts)),
    ]
    if advice.unsure:
        words = Message("Left out, since only the right suit beats the table: {moves}")
        lines.append(words.fill(moves=listed([card_list(each) for each in advice.unsure])))
    return lines


def options_in(advice: Advice) -> list[Option]:
    return [
        Option(
            card_list(each.cards) or Message("Pass"),
            value_figure(advice.goal, each.value),
            _reason(each, is_best=each is advice.moves[0]),
        )
        for each in advice.moves
    ]


def _reason(move: AdvisedMove, is_best: bool) -> str:
    if is_best or move.clearly_worse:
        return capitalised(move.reason)
    return Message("Not clearly worse: {reason}", reason=move.reason)


def method_words(advice: Advice) -> str:
    played = Message("Bots played out up to {deals}. None of this was measured on people.")
    drawn = Message("Missing suits were drawn at random, and no move that turns on one is advised.")
    deals = played.fill(deals=count_deals(advice.samples))
    hopeless = Message("No move has a real chance of going out first, so place decides.")
    notes = [hopeless if advice.out_of_reach else None, _VALUES[advice.goal], deals]
    return joined(" ", [*notes, drawn if advice.suits_drawn else None])
