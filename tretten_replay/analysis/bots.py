"""Players that make their own moves, and games between them, written out as complete logs.

They run as plain Python, so that they start at once.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from random import Random
from typing import Literal, NamedTuple, get_args

from tretten_replay.analysis.kernels.board import PLAIN, Board, Story
from tretten_replay.analysis.kernels.styles import CAREFUL, TUNED, Style
from tretten_replay.game.cards import Cards, without
from tretten_replay.game.engine import deal
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.events import FORMAT, Deal, Event, GameStarted, HandOver, Pass, Play
from tretten_replay.game.legal_moves import legal_plays, may_pass, might_chop
from tretten_replay.game.play.dealing import dealers_after
from tretten_replay.game.play.state import Phase, Previous, State
from tretten_replay.game.play.turns import is_stuck
from tretten_replay.game.record.derived_events import write_out
from tretten_replay.game.record.replay import carry_over
from tretten_replay.game.rules.deck import deck_for
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.game.seats import MAX_PLAYERS, MIN_PLAYERS, seats_in
from tretten_replay.text.message import Message
from tretten_replay.text.words import either

BotName = Literal["policy", "random", "tuned"]
_BOT_NAMES = ("Ada", "Bjørn", "Cam", "Đông", "Eli", "Frøya", "Giang", "Hoa")


class Move(NamedTuple):
    seat: int
    cards: Cards  # none for a pass


# From a state and the cards that each seat holds, the next move at the table.
Bot = Callable[[State, Sequence[Cards], Random], Move]


def _on_turn(state: State, random: Random) -> int:
    return random.choice(seats_in(state.terms.openers)) if state.turn is None else state.turn


def random_bot(state: State, held: Sequence[Cards], random: Random) -> Move:
    """Any legal move, the pass among them, with equal chances."""
    seat = _on_turn(state, random)
    plays = (
        [Move(each, cards) for cards in legal_plays(state, each, held[each])]
        for each in (seat, *might_chop(state))
    )
    return random.choice([*chain(*plays), *([Move(seat, ())] if may_pass(state, seat) else [])])


class PolicyBot:
    """Plays in one of the styles of the review's playouts, from each seat's own view."""

    def __init__(self, rules: Rulebook, seats: int, style: Style = CAREFUL) -> None:
        self._board, self._style = Board(rules, seats, PLAIN, [style]), style
        self._held: list[Cards] = [()] * seats

    def __call__(self, state: State, held: Sequence[Cards], random: Random) -> Move:
        turn = _on_turn(state, random)
        for seat in might_chop(state):
            if cards := self.move_of(seat, state, held, random):
                return Move(seat, cards)
        return Move(turn, self.move_of(turn, state, held, random))

    def move_of(self, seat: int, state: State, held: Sequence[Cards], random: Random) -> Cards:
        """Of the others' cards, the kernels use only how many there are."""
        board, table = self._board, state.table.cards if state.table else ()
        for each, cards in enumerate(held):
            if cards != self._held[each]:
                self._held[each] = cards
                board.deal(each, cards)
        if self._style.network:
            played = without(chain(*state.terms.dealt), chain(*held))
            board.tell(seat, Story(played, table, state.order, state.terms.frozen))
        trick = board.trick_in(state, seat if state.turn is None else state.turn)
        dice = random.getrandbits(32) if self._style.whim else 0
        cards = board.choose(trick, seat, dice)
        if state.phase is Phase.OPENING and cards not in legal_plays(state, seat, held[seat]):
            return board.choose(trick, seat, dice, with_lowest=True)
        return cards


def simulate_events(
    games: int, hands: int, players: int, rules: Rulebook, seed: int, *, bot: BotName = "policy"
) -> Iterator[list[Event]]:
    """Each game's events. A game depends on the seed and its own number alone."""
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        words = Message("a game has {fewest} to {most} players, not {players}")
        raise TrettenError(words.fill(fewest=MIN_PLAYERS, most=MAX_PLAYERS, players=players))
    if bot not in get_args(BotName):
        words = Message('no bot is called "{bot}": try {bots}')
        raise TrettenError(words.fill(bot=bot, bots=either(get_args(BotName))))
    names = _BOT_NAMES[:players]
    style = TUNED if bot == "tuned" else CAREFUL
    player: Bot = random_bot if bot == "random" else PolicyBot(rules, players, style)
    ids = (f"sim-{seed}-{number}" for number in range(1, games + 1))
    return (_game(game_id, hands, names, rules, player) for game_id in ids)


def shuffled_hands(rules: Rulebook, seats: int, random: Random) -> tuple[Cards, ...]:
    deck = deck_for(rules, seats)
    cards = list(rules.deck)
    second_deck = [card for card in rules.deck if deck.copies_of(card) > 1]
    cards += random.sample(second_deck, deck.extra_cards or len(second_deck))
    random.shuffle(cards)
    return tuple(rules.sort(cards[seat::seats][: deck.hand_size]) for seat in range(seats))


def moves_of(
    state: State, held: Sequence[Cards], bot: Bot, random: Random
) -> Iterator[tuple[State, tuple[Cards, ...], list[Event]]]:
    """Let a bot finish a hand. After each move: the state, the cards held, and what to write.

    A hand in which nobody can go out any more is stopped.
    """
    hands = list(held)
    while state.phase is not Phase.OVER:
        event: Event = HandOver()
        if not all(is_stuck(state.terms.rules, hands[each]) for each in seats_in(state.holding)):
            seat, cards = bot(state, hands, random)
            hands[seat] = without(hands[seat], cards)
            event = Play(seat=seat, cards=cards) if cards else Pass(seat=seat)
        state, written = write_out(state, event)
        yield state, tuple(hands), written


def _game(
    game_id: str, hands: int, names: tuple[str, ...], rules: Rulebook, bot: Bot
) -> list[Event]:
    random = Random(game_id)
    title = "Simulated: every player is a bot"  # not a message
    events: list[Event] = [
        GameStarted(
            format=FORMAT, id=game_id, players=names, rules=rules.spelled_out(), title=title
        )
    ]
    previous = Previous()
    for _ in range(hands):
        dealer = random.choice(dealers_after(previous, names) or range(len(names)))
        dealt = Deal(dealer=dealer, hands=shuffled_hands(rules, len(names), random))
        events.append(dealt)
        state, _ = deal(rules, names, previous, dealt)
        for after, _, written in moves_of(state, state.terms.dealt, bot, random):
            state = after
            events += written
        previous = carry_over(previous, state, names)
    return events
