"""Putting what a player could see on the kernels' board."""

from random import Random

from tretten_replay.analysis.kernels.board import Board, Story
from tretten_replay.analysis.review.player_view import PlayerView
from tretten_replay.game.cards import Card, Cards, has_suit, suitless, without
from tretten_replay.game.rules.deck import deck_for, not_below, surely_dealt, unseen_cards


def lay_out(board: Board, view: PlayerView, random: Random) -> tuple[Cards, int]:
    """Missing suits are drawn. Gives the viewer's cards in the view's order, and the trick."""
    rules, deck = board.rules, deck_for(board.rules, board.seats)
    unseen = list(unseen_cards(rules, deck, view.held + view.table + view.gone))
    held, table, gone = (
        _suited(board, cards, unseen, random) for cards in (view.held, view.table, view.gone)
    )
    board.deal(view.seat, held)
    board.tell(view.seat, Story(table + gone, table, view.order, view.frozen, view.tricks))
    pool = not_below(rules, deck, unseen, view.floor, sum(view.left) - len(held))
    sure = surely_dealt(rules, deck, {*held, *table, *gone})
    board.hide(view.left, [*sure, *without(pool, sure)], len(sure))
    holding = (1 << board.seats) - 1 & ~view.absent
    return held, board.trick(view.turn, table, view.owner, view.passed, holding)


def _suited(board: Board, cards: Cards, unseen: list[Card], random: Random) -> Cards:
    """Each card that lacks its suit takes one out of `unseen`. Equal ones stay low to high."""
    suited = list(cards)
    for bare in dict.fromkeys(card for card in cards if not has_suit(card)):
        count, first = cards.count(bare), cards.index(bare)
        free = [card for card in unseen if suitless(card) == bare]
        # Only a record that cannot be true has too few left.
        free += [bare[:-1] + board.rules.suit_order[0]] * (count - len(free))
        drawn = board.rules.sort(random.sample(free, count))
        unseen[:] = without(unseen, drawn)
        suited[first : first + count] = drawn
    return tuple(suited)
