"""What a player could see when it was time to move. The review is given nothing else."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from tretten_replay.analysis.kernels.board import Plays
from tretten_replay.analysis.review.clues import PublicMove, clues_in, public_move
from tretten_replay.analysis.review.results import Skip
from tretten_replay.analysis.review.tells import tells_in
from tretten_replay.game.cards import Card, Cards, has_suit, suitless, without
from tretten_replay.game.combinations import answer
from tretten_replay.game.legal_moves import PASS, by_strength, choices, ranks_of
from tretten_replay.game.play.state import Phase, State
from tretten_replay.game.record.replay import HandReplay
from tretten_replay.game.record.steps import Step
from tretten_replay.game.record.viewpoint import lowest_card_shown
from tretten_replay.game.rules.deck import deck_for
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.game.scoring.chops import prey_of
from tretten_replay.game.verdicts import LEGAL


class PlayerView(NamedTuple):
    """Cards may lack suits: the others' plays are as they were written down."""

    seat: int
    held: Cards
    left: tuple[int, ...]
    turn: int
    table: Cards = ()
    owner: int = 0
    passed: int = 0
    gone: Cards = ()  # every card played, less the table
    floor: Card | None = None  # the opening showed that nobody was dealt a lower card
    clues: tuple[tuple[int, ...], ...] = ()  # by seat
    tells: tuple[tuple[int, ...], ...] = ()  # by seat, the viewer's too
    absent: int = 0  # the seats that are out, or frozen out
    order: tuple[int, ...] = ()
    frozen: int = 0
    tricks: tuple[Plays, ...] = ()  # once there has been a chop
    earlier: tuple[tuple["PlayerView", Cards], ...] = ()  # the viewer's own moves, as seen then

    @property
    def lacks_suits(self) -> bool:
        return not all(map(has_suit, self.held + self.table + self.gone))


def view_in(state: State, seat: int, held: Cards, moves: Sequence[PublicMove]) -> PlayerView:
    """`moves` are those made so far. Of the state it reads only what lies open on the table."""
    rules = state.terms.rules
    table = state.table.cards if state.table else ()
    plays = [move.play.cards for move in moves if move.play]
    if table and state.owner == seat:  # the state has it as written, perhaps without its suits
        own = (move.play.cards for move in reversed(moves) if move.play and move.seat == seat)
        table = next((cards for cards in own if ranks_of(cards) == ranks_of(table)), table)
    floor = lowest_card_shown(state, plays[0] if plays else (), held)
    turn = state.turn if table and state.turn is not None else seat
    gone = rules.sort(without(sum(plays, ()), table))
    by_seat = [tuple(move for move in moves if move.seat == s) for s in range(len(state.left))]
    return PlayerView(
        seat, held, state.left, turn, table, state.owner, state.passed, gone, floor,
        clues=tuple(() if s == seat else clues_in(own) for s, own in enumerate(by_seat)),
        tells=tuple(tells_in(own, held if s == seat else ()) for s, own in enumerate(by_seat)),
        absent=(1 << len(state.left)) - 1 & ~state.holding,
        order=state.order,
        frozen=state.terms.frozen,
        tricks=_tricks(rules, moves),
        earlier=tuple(_earlier(rules, seat, held, state.left, moves)),
    )  # fmt: skip


def _earlier(
    rules: Rulebook, seat: int, held: Cards, left: Sequence[int], moves: Sequence[PublicMove]
) -> Iterator[tuple[PlayerView, Cards]]:
    """Those made with everyone in, less the opening, in which the rules have a say."""
    counts, plays = list(left), [(move.seat, move.play.cards) for move in moves if move.play]
    hand_size = deck_for(rules, len(left)).hand_size
    for move in reversed(moves):
        cards = plays.pop()[1] if move.play else PASS
        counts[move.seat] += len(cards)
        if move.seat != seat:
            continue
        held = rules.sort(held + cards)
        if plays and min(counts) > 0 and max(counts) <= hand_size:
            owner, table = plays[-1] if move.table else (seat, ())
            gone = rules.sort(without(chain(*(played for _, played in plays)), table))
            then = PlayerView(seat, held, tuple(counts), seat, table, owner, move.passed, gone)
            yield then, cards


def _tricks(rules: Rulebook, moves: Sequence[PublicMove]) -> tuple[Plays, ...]:
    tricks: list[Plays] = []
    if any(play and table and prey_of(play, table, rules) for _, table, play, *_ in moves):
        for seat, table, play, *_ in moves:
            if play:
                so_far = tricks.pop() if table and tricks else ()
                tricks.append((*so_far, (seat, play.cards)))
    return tuple(tricks)


def moves_before(hand: HandReplay, move: int, viewer: int) -> list[PublicMove]:
    seen, own = [], _own_cards(hand, viewer)
    for step in hand.move_steps[: move - 1]:
        event, table = step.event, step.before.table
        if event.type == "play" and not step.taken_back:
            cards = event.cards
            if event.seat == viewer and not all(map(has_suit, cards)):
                settled = hand.hindsight.cards_of(step)
                cards = tuple(c if c in own or c in cards else suitless(c) for c in settled)
            seen.append(public_move(step.before, event.seat, hand.rules.read(cards)))
        elif event.type == "pass" and table and step.after is not step.before:
            seen.append(public_move(step.before, event.seat, None))
    return seen


def _own_cards(hand: HandReplay, seat: int) -> set[Card]:
    """Those that the seat's own lines name, so that no suit is learnt from another's hand."""
    dealt = (hand.record.deal.hands if hand.record.deal else None) or ()
    cards = set(dealt[seat] if seat < len(dealt) else ())
    for _, event, _ in hand.record.entries:
        if event.type == "reveal" and event.seat == seat:
            cards.update(event.cards)
        elif event.type == "trade" and event.seat == seat and event.card:
            cards.add(event.card)
    return cards


class Situation(NamedTuple):
    view: PlayerView
    played: Cards
    moves: list[Cards]  # those worth comparing, with the one played first


def situation_of(hand: HandReplay, step: Step) -> Situation | Skip:
    """A move as its player saw it, or why it cannot be judged."""
    state, seat, rules = step.before, step.seat, hand.rules
    assert seat is not None and step.move is not None
    if skip := _unfit(hand, step):
        return skip
    held = hand.hindsight.hands(step.move - 1)[seat]
    if len(held) != state.left[seat]:
        return "cards_unknown"
    view = view_in(state, seat, held, moves_before(hand, step.move, seat))
    moves = choices(state, seat, held, view.table)
    written = hand.hindsight.cards_of(step) if step.event.type == "play" else PASS
    played = _closest(written, moves)
    if played is None:
        return "foul"
    others = [move for move in worth_comparing(rules, moves, view.table) if move != played]
    return Situation(view, played, [played, *others])


def worth_comparing(rules: Rulebook, moves: Sequence[Cards], table: Cards) -> list[Cards]:
    """Of the legal moves, those that turn on no missing suit and waste no high one."""
    sure = [move for move in moves if _is_sure(rules, move, table)]
    return [best for best, *_ in by_strength(sure)]


def _unfit(hand: HandReplay, step: Step) -> Skip | None:
    state = step.before
    reasons: dict[Skip, object] = {
        "void": hand.void,
        "taken_back": step.taken_back,
        "already_won": (state.terms.frozen and not state.order) or state.phase is Phase.OVER,
        "after_gap": state.terms.gap_at is not None,
        "foul": step.verdict.is_finding,
        "forced": step.after is state,  # a pass that changes nothing
    }
    return next((skip for skip, applies in reasons.items() if applies), None)


def _closest(written: Cards, moves: list[Cards]) -> Cards | None:
    """The move that was made. Where the record does not say which card, the lowest that fits."""
    if written in moves:
        return written
    suited = [card for card in written if has_suit(card)]
    ranks = ranks_of(written)
    return next((m for m in moves if ranks_of(m) == ranks and not without(suited, m)), None)


def _is_sure(rules: Rulebook, move: Cards, table: Cards) -> bool:
    """A move that turns on a missing suit is never held up as the better one."""
    return not (move and table) or answer(rules.read(move), rules.read(table)) is LEGAL
