"""A position from a hand, a table and the others' counts. The kernels trust all that passes."""

from collections import Counter
from collections.abc import Sequence

from tretten_replay.analysis.review.player_view import PlayerView
from tretten_replay.analysis.review.reasons import card_list
from tretten_replay.game.cards import RANK_OF, Cards, has_suit, suitless
from tretten_replay.game.check import check_cards
from tretten_replay.game.engine import deal
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.events import Deal
from tretten_replay.game.play.state import Phase, Previous, State
from tretten_replay.game.rules.deck import Deck, counts, deck_for
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.game.seats import MAX_PLAYERS, MIN_PLAYERS, mask_of
from tretten_replay.text.message import Message
from tretten_replay.text.words import count_cards

_USUAL_OPPONENTS = 3


def typed_names(seats: int) -> list[str]:
    others = (Message("opponent {number}", number=seat) for seat in range(1, seats))
    return [Message("you"), *others]


def typed_position(
    rules: Rulebook, held: Cards, table: Cards, others: Sequence[int] | None
) -> tuple[State, PlayerView]:
    """The player has seat 0. `others` are the counts from the next player on."""
    if not held:
        raise TrettenError(Message("name the cards in your hand, such as 3 4 5 9 9 2"))
    seats = 1 + (_USUAL_OPPONENTS if others is None else len(others))
    if not MIN_PLAYERS <= seats <= MAX_PLAYERS:
        words = Message("give the cards left for 1 to {most} opponents, such as 5,9,13")
        raise TrettenError(words.fill(most=MAX_PLAYERS - 1))
    deck, held, table = deck_for(rules, seats), rules.sort(held), rules.sort(table)
    if others is None:
        last = min(len(held), deck.hand_size - len(table))
        others = [*[len(held)] * (seats - 2), max(last, 0)]
    left = (len(held), *others)
    for count in (*left, len(table)):
        if not 0 <= count <= deck.hand_size:
            words = Message("a hand has 0 to {most} cards at a table of {seats}, not {count}")
            raise TrettenError(words.fill(most=deck.hand_size, seats=seats, count=count))
    _check_deck(deck, held + table)
    if table and rules.read(table).shape is None:
        raise TrettenError(check_cards(table, (), rules).message)

    order = tuple(seat for seat, count in enumerate(left) if not count)
    frozen = mask_of(s for s, count in enumerate(left) if order and count == deck.hand_size)
    absent = mask_of(order) | frozen * rules.frozen_are_out
    if absent & 1:
        raise TrettenError(Message("you are frozen: someone went out before you played a card"))
    if absent.bit_count() == seats - 1 or (order and rules.first_out):
        raise TrettenError(Message("with those cards left, the hand is over"))
    owner = _owner(left, deck.hand_size - len(table)) if table else 0
    passed = mask_of(range(owner + 1, seats)) & ~absent if table else 0
    opens = not table and min(left) == deck.hand_size and deck.lowest in held
    state, _ = deal(rules, tuple(map(str, range(seats))), Previous(), Deal())
    state = state._replace(left=left, turn=0, phase=Phase.OPENING if opens else Phase.PLAYING)
    view = PlayerView(0, held, left, 0, table, owner, passed)
    return state, view._replace(absent=absent, order=order, frozen=frozen)


def _check_deck(deck: Deck, cards: Cards) -> None:
    suited = Counter(filter(has_suit, cards))
    for card, count in (*suited.items(), *Counter(map(suitless, cards)).items()):
        copies = deck.copies_of(card) if has_suit(card) else sum(counts(deck.copies[RANK_OF[card]]))
        if count > copies:
            words = Message(
                "your hand and the table have {count} of {card}, but only {copies} can be in play"
            )
            raise TrettenError(words.fill(count=count, card=card_list((card,)), copies=copies))


def _owner(left: Sequence[int], most: int) -> int:
    """The last opponent who can have played the table: one who still has cards, if there is any."""
    able = [seat for seat in range(1, len(left)) if left[seat] <= most]
    if not able:
        words = Message("whoever played the table has at most {cards} left: check the counts")
        raise TrettenError(words.fill(cards=count_cards(most)))
    return max(able, key=lambda seat: (left[seat] > 0, seat))
