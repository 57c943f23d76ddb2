"""Games between bots, written out as complete logs."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from tretten_replay.game.cards import Cards, without
from tretten_replay.game.dealing import dealers_after
from tretten_replay.game.deck import deck_for
from tretten_replay.game.engine import deal
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.events import FORMAT, Deal, Event, GameStarted, Pass, Play
from tretten_replay.game.legal import legal_plays, may_pass
from tretten_replay.game.results import carried_over, outcome_of
from tretten_replay.game.rulebook import Rulebook
from tretten_replay.game.scribe import write_out
from tretten_replay.game.seats import MAX_PLAYERS, MIN_PLAYERS, clockwise, seats_in
from tretten_replay.game.state import Phase, Previous, State

_BOT_NAMES = ("Ada", "Bjørn", "Cam", "Đông", "Eli", "Frøya", "Giang", "Hoa")


def simulate_events(
    games: int, hands: int, players: int, rules: Rulebook, seed: int
) -> Iterator[list[Event]]:
    """Each game's events. A game depends on the seed and its own number alone."""
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise TrettenError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
    names = _BOT_NAMES[:players]
    return (_game(f"sim-{seed}-{number}", hands, names, rules) for number in range(1, games + 1))


def shuffled_hands(rules: Rulebook, seats: int, random: Random) -> tuple[Cards, ...]:
    deck = deck_for(rules, seats)
    cards = list(rules.deck)
    second_deck = [card for card in rules.deck if deck.copies_of(card) > 1]
    cards += random.sample(second_deck, deck.extra_cards or len(second_deck))
    random.shuffle(cards)
    return tuple(rules.sort(cards[seat::seats][: deck.hand_size]) for seat in range(seats))


def _game(game_id: str, hands: int, names: tuple[str, ...], rules: Rulebook) -> list[Event]:
    random = Random(game_id)
    title = "Simulated: every player is a bot"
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
        held = list(state.terms.dealt)
        while state.phase is not Phase.OVER:
            move = _random_move(state, held, random)
            if isinstance(move, Play):
                held[move.seat] = without(held[move.seat], move.cards)
            state, written = write_out(state, move)
            events += written
        previous = carried_over(outcome_of(state), names)
    return events


def _random_move(state: State, held: list[Cards], random: Random) -> Play | Pass:
    seat = random.choice(seats_in(state.terms.openers)) if state.turn is None else state.turn
    choosers = [seat]
    if state.table and state.terms.rules.chop_any_time:
        choosers += [s for s in clockwise(state.holding, state.owner) if s != seat]
    plays = [[(each, cards) for cards in legal_plays(state, each, held[each])] for each in choosers]
    choice = random.choice([*chain(*plays), *([(seat, ())] if may_pass(state, seat) else [])])
    return Play(seat=choice[0], cards=choice[1]) if choice[1] else Pass(seat=seat)
