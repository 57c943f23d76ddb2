"""With open cards: can the player on turn force going out first, and with which moves?"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from tretten_replay.analysis.kernels.board import Kernels, SearchBoard, fastest_kernels
from tretten_replay.game.cards import RANK_OF, Cards, has_suit, spell, suitless, without
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.legal_moves import by_strength, choices
from tretten_replay.game.play.state import Phase, State
from tretten_replay.game.record.game import Game
from tretten_replay.game.record.replay import HandReplay, parse_position, replay, seal_broken_at
from tretten_replay.game.rules.deck import unseen_cards
from tretten_replay.text.message import Message, Plural, joined
from tretten_replay.text.words import count_cards, either

DEFAULT_NODES = 2_000_000
_FIRST_SLICE = 500  # of nodes, for each move
_LONGEST_SLICE = 1 << 21  # compiled code cannot hear Ctrl-C, so it comes back this often


@dataclass(frozen=True)
class Solution:
    """`wins` is None past the budget. A move is its cards, and a pass has none."""

    hand: int
    move: int
    seat: int
    wins: bool | None
    winning_moves: tuple[Cards, ...]
    unknown_moves: tuple[Cards, ...]  # those that the budget did not settle
    nodes: int
    broken_seal: bool = False  # the game was changed after it was sealed


def solve(game: Game, at: str, *, nodes: int = DEFAULT_NODES) -> Solution:
    """Solve the position `H.M`, looking at no more than `nodes` positions.

    The others see all the cards too, and play together to stop the player on turn. Raises
    `TrettenError` if the record does not show every card that is left.
    """
    if nodes < 1:
        raise TrettenError(Message("the search needs at least 1 node, not {nodes}", nodes=nodes))
    number, move = parse_position(at)
    hand, broken = replay(game).hand(number), seal_broken_at(game) is not None
    if hand.state_at(move).order:
        return Solution(number, move, seat_on_turn(hand, move), False, (), (), 0, broken)
    position = open_position(hand, move)
    solver = Solver(position, nodes, fastest_kernels())
    results = solver.settle_all()
    winning = tuple(each for each in position.moves if results.get(each))
    unknown = tuple(each for each in position.moves if each not in results)
    wins = True if winning else None if unknown else False
    return Solution(number, move, position.seat, wins, winning, unknown, solver.nodes, broken)


class OpenPosition(NamedTuple):
    """A position with every card face up, as far as the whole of a hand's record allows."""

    state: State
    seat: int  # on turn
    hands: tuple[Cards, ...]
    table: Cards
    moves: list[Cards]


def next_to_play(hand: HandReplay, move: int) -> int | None:
    """The seat that made the first play after this move."""
    steps = hand.move_steps[move:]
    return next((s.seat for s in steps if s.event.type == "play" and not s.taken_back), None)


def seat_on_turn(hand: HandReplay, move: int) -> int:
    state, at = hand.state_at(move), f"{hand.hand}.{move}"
    if state.phase is Phase.OVER:
        raise TrettenError(Message("nobody is on turn at {at}: the hand is over", at=at))
    if state.turn is not None:
        return state.turn
    if state.phase is Phase.OPENING and (opener := next_to_play(hand, move)) is not None:
        return opener
    raise TrettenError(Message("the record does not show whose turn it is at {at}", at=at))


def open_position(hand: HandReplay, move: int) -> OpenPosition:
    """The position after a move. If the record does not show all of it, the error says why."""
    state, position, at = hand.state_at(move), hand.after_move(move), f"{hand.hand}.{move}"
    if state.terms.gap_at is not None:
        words = Message("moves were missed before {at}, so the cards left are not known", at=at)
        raise TrettenError(words)
    table = position.table.cards if position.table else ()
    lacks = [
        lack
        for name, cards, left in zip(hand.players, position.hands, position.left, strict=True)
        for lack in _lacks(name, cards, left)
    ]
    if table and hand.rules.read(table).top_suit is None:
        top = spell(suitless(table[-1]))
        lacks.append(Message("the suit of the {card} on the table", card=top))
    if lacks:
        words = Message("the record does not show enough at {at}. Missing: {lacks}.")
        remedy = Message("Add what is known with `has` or `shows` lines, or try `tretten analyse`")
        missing = words.fill(at=at, lacks=joined("; ", lacks))
        raise TrettenError(joined(" ", [missing, _unplaced(hand), remedy]))
    seat = seat_on_turn(hand, move)
    moves = choices(state, seat, position.hands[seat], table)
    if not moves:
        words = Message("{name} has no legal opening at {at}", name=hand.players[seat], at=at)
        raise TrettenError(words)
    return OpenPosition(state, seat, position.hands, table, moves)


def _lacks(name: str, cards: Cards, left: int) -> Iterator[str]:
    if len(cards) > left:
        yield Message(
            "which of {name}'s cards are left, after a play that cannot be true", name=name
        )
        return
    if unknown := left - len(cards):
        some, every = Message("{unknown} of {name}'s {cards}"), Message("all of {name}'s {cards}")
        yield (some if cards else every).fill(unknown=unknown, name=name, cards=count_cards(left))
    if bare := [card for card in cards if not has_suit(card)]:
        yield Plural(
            "the suit of {name}'s {cards}",
            "the suits of {name}'s {cards}",
            len(bare),
            name=name,
            cards=spell(*bare),
        )


def _unplaced(hand: HandReplay) -> str:
    """The cards that the record gives to nobody, where those are all in somebody's hand."""
    deck = hand.dealt.terms.deck
    cards = unseen_cards(hand.rules, deck, sum(hand.hindsight.hands(0), ()))
    if not (deck.all_dealt and 0 < len(cards) <= 2 * deck.hand_size):
        return ""
    return Message("Nobody is known to have {cards}.", cards=either(list(map(spell, cards))))


class Solver:
    """The search of one position's moves, which share a budget and all that it finds out."""

    def __init__(self, position: OpenPosition, budget: int, kernels: Kernels) -> None:
        self._position, self._budget = position, budget
        state, seat, held, table, _ = position
        self._board = board = SearchBoard(state.terms.rules, held, kernels, budget)
        self._trick = board.trick(seat, table, state.owner, state.passed, state.holding)
        self._others = sorted(
            board.value[card] for card in without(sum(held, ()), held[seat]) + table[-1:]
        )
        self._results: dict[object, bool] = {}

    @property
    def nodes(self) -> int:
        return self._board.nodes

    @property
    def is_spent(self) -> bool:
        return self.nodes >= self._budget

    def settle_all(self) -> dict[Cards, bool]:
        """Whether each move wins, as far as the budget goes."""
        groups = by_strength(self._position.moves)
        results = self.settle([group[0] for group in groups])
        for best, *rest in groups:
            if results.get(best) is False:
                results |= dict.fromkeys(rest, False)
        doubtful = [each for best, *rest in groups if results.get(best) for each in rest]
        return results | self.settle(doubtful)

    def winning_move(self) -> Cards | None:
        groups = by_strength(self._position.moves)
        results = self.settle([group[0] for group in groups], one_win_will_do=True)
        return next((move for move, wins in results.items() if wins), None)

    def settle(self, moves: list[Cards], one_win_will_do: bool = False) -> dict[Cards, bool]:
        """The moves take turns with ever more nodes, so that a hard one hides no easy win."""
        results: dict[Cards, bool] = {}
        burden = partial(self._board.burden_after, self._position.seat)
        waiting, nodes = sorted(moves, key=burden), _FIRST_SLICE
        while waiting:
            for move in waiting:
                wins = self._wins(move, nodes)
                if wins is not None:
                    results[move] = wins
                if wins and one_win_will_do:
                    return results
            waiting = [move for move in waiting if move not in results and not self.is_spent]
            nodes = min(4 * nodes, _LONGEST_SLICE)
        return results

    def _wins(self, move: Cards, nodes: int) -> bool | None:
        board, seat = self._board, self._position.seat
        if len(move) == len(self._position.hands[seat]):
            return True
        worth = tuple(map(self._worth, move))
        if worth not in self._results and not self.is_spent:
            wins = board.wins(self._trick, seat, move, min(self.nodes + nodes, self._budget))
            if wins is not None:
                self._results[worth] = wins
        return self._results.get(worth)

    def _worth(self, card: str) -> tuple[int, int, int]:
        """Cards of one rank are worth the same if no other seat's card tells them apart."""
        value = self._board.value[card]
        return RANK_OF[card], bisect_left(self._others, value), bisect_right(self._others, value)
