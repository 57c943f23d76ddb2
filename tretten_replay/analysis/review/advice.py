"""The best few moves in a position, from what its player can see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tretten_replay.analysis.review.chances import value_moves
from tretten_replay.analysis.review.player_view import (
    PlayerView,
    moves_before,
    view_in,
    worth_comparing,
)
from tretten_replay.analysis.review.reasons import Reasons
from tretten_replay.analysis.review.results import CLEAR_ERRORS, Goal
from tretten_replay.analysis.solver import seat_on_turn
from tretten_replay.game.cards import Card, Cards
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.legal_moves import by_strength, choices, combinations_in
from tretten_replay.game.play.state import Phase, State
from tretten_replay.game.record.replay import HandReplay
from tretten_replay.text.message import Flag, Message

_MOVES_SHOWN = 3
_NO_CHANCE = 0.005  # shown as 0%
_ENOUGH_TO_GIVE_UP = 100  # samples


@dataclass(frozen=True)
class AdvisedMove:
    """A pass has no cards. `value_lost` and its standard error are against the best move."""

    cards: Cards
    value: float
    value_lost: float
    value_error: float
    clearly_worse: bool  # or else the samples cannot tell it from the best
    reason: str


@dataclass(frozen=True)
class Advice:
    """`moves` come best first. For typed cards the player has seat 0, and nobody has a name."""

    goal: Goal
    moves: tuple[AdvisedMove, ...]
    seat: int
    held: Cards
    table: Cards
    owner: int | None  # who played the table
    left: tuple[int, ...]
    players: tuple[str, ...] | None
    samples: int
    suits_drawn: bool
    opening_card: Card | None  # which the play must include
    unsure: tuple[Cards, ...]  # left out, since they beat the table only with the right suit
    out_of_reach: bool  # no move has a chance of going out first, so place decides
    hand: int | None = None
    move: int | None = None
    broken_seal: bool = False


def advice_for(
    state: State, view: PlayerView, names: Sequence[str], goal: Goal, samples: int, seed: int
) -> Advice:
    rules = state.terms.rules
    legal = choices(state, view.seat, view.held, view.table)
    moves = worth_comparing(rules, legal, view.table)
    if not moves:
        raise TrettenError(Message("{name} has no legal opening", name=names[view.seat]))
    # Of equal moves the first is advised, and going out is never the one to leave for later.
    moves.sort(key=lambda move: len(move) < len(view.held))
    values = value_moves(rules, view, moves, goal, samples, seed, _MOVES_SHOWN)
    is_hopeless = values[0].goal == "first" and values[0].value < _NO_CHANCE
    if out_of_reach := is_hopeless and len(moves) > 1 and samples >= _ENOUGH_TO_GIVE_UP:
        values = value_moves(rules, view, moves, "place", samples, seed, _MOVES_SHOWN)
    best, *others = values
    goes_out = len(best.cards) == len(view.held)
    reasons, advised = Reasons(view, rules, names, best.goal), []
    rivals = [each.cards for each in others]
    rivals += [move for move in moves if move not in (best.cards, *rivals)]
    for each in values:
        is_worse = each.value_lost > (0 if goes_out else CLEAR_ERRORS * each.value_error)
        if is_worse:
            _, reason = reasons.against(each.cards, best.cards)
        else:
            reason = reasons.merit(
                each.cards, [m for m in (best.cards, *rivals) if m != each.cards]
            )
        figures = (round(n, 4) + 0.0 for n in (each.value, each.value_lost, each.value_error))
        value, lost, error = figures
        advised.append(AdvisedMove(each.cards, value, lost, error, is_worse, reason))
    owner = view.owner if view.table else None
    unsure = [m for m, *_ in by_strength(legal) if not worth_comparing(rules, [m], view.table)]
    return Advice(
        best.goal, tuple(advised), view.seat, view.held, view.table, owner, view.left,
        None, samples, view.lacks_suits, _opening_card(state, view, legal), tuple(unsure),
        out_of_reach,
    )  # fmt: skip


def _opening_card(state: State, view: PlayerView, legal: Sequence[Cards]) -> Card | None:
    if state.phase is not Phase.OPENING:
        return None
    if len(legal) == len(combinations_in(view.held, state.terms.rules)):
        return None
    return next((card for card in view.held if all(card in move for move in legal)), None)


def advice_in(hand: HandReplay, move: int, goal: Goal, samples: int, seed: int) -> Advice:
    """For the player on turn after a move."""
    state, at = hand.state_at(move), f"{hand.hand}.{move}"
    if state.terms.gap_at is not None:
        words = Message("moves were missed before {at}, so the cards left are not known", at=at)
        raise TrettenError(words)
    if state.terms.frozen and not state.order:
        raise TrettenError(Message("nobody is on turn at {at}: the hand is over", at=at))
    seat = seat_on_turn(hand, move)
    held = hand.hindsight.hands(move)[seat]
    if len(held) != state.left[seat]:
        words = Message(
            "the record does not show all of {name}'s cards at {at}:"
            " add them with a `shows` line, or type the hand with {flag}"
        )
        raise TrettenError(words.fill(name=hand.players[seat], at=at, flag=Flag("cards")))
    view = view_in(state, seat, held, moves_before(hand, move + 1, seat))
    advice = advice_for(state, view, hand.players, goal, samples, seed)
    return replace(advice, players=hand.players, hand=hand.hand, move=move)
