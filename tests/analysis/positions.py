"""Small positions with open cards, and a brute force that knows only the engine."""

from functools import lru_cache
from itertools import combinations
from random import Random

from tretten_replay.analysis.solver import OpenPosition
from tretten_replay.game.cards import RANK_OF, without
from tretten_replay.game.inference.knowledge import OpenHands
from tretten_replay.game.inference.turns import take_pass, take_play
from tretten_replay.game.play.state import Phase, State, Terms
from tretten_replay.game.play.turns import take_out
from tretten_replay.game.rules.deck import deck_for
from tretten_replay.game.rules.rulebook import rulebook

# Quads are the only chop that fits in a hand small enough for a brute force at a big table.
QUICK_CHOPS = {"preset": "southern", "chops": {"quad": ["any"]}, "chop_any_time": ["quad"]}
RULE_SETS = [
    "tretten",
    "tien-len",
    "southern",
    QUICK_CHOPS,
    QUICK_CHOPS | {"after_pass": "may_play"},
    {"after_pass": "locked_out", "suit_order": "DCHS", "pair_sets": "none", "ending": "first_out"},
    {"finish_on_two": False, "three_players": "seventeen"},
    {"preset": "mien-nam", "finish_on_two": False},
    QUICK_CHOPS | {"preset": "dem-la", "finish_on_two": False},
]


def state_with(rules, hands, leader):
    """A hand in mid-play, with these cards left."""
    deck = deck_for(rules, len(hands))
    return State(
        Terms(rules, deck, False, hands),
        OpenHands.deal(deck, hands),
        tuple(map(len, hands)),
        (1 << len(hands)) - 1,
        phase=Phase.PLAYING,
        owner=leader,
        turn=leader,
    )


def after(state, hands, seat, cards):
    moved = take_play(state, seat, cards) if cards else take_pass(state, seat)
    return moved[0], (*hands[:seat], without(hands[seat], cards), *hands[seat + 1 :])


@lru_cache(4096)
def _shaped_subsets(rules, held):
    subsets = {cards for size in range(len(held)) for cards in combinations(held, size + 1)}
    return [cards for cards in sorted(subsets) if rules.read(cards).shape]


def _allowed(state, seat, held):
    """Every subset of the cards that the engine finds no fault with, and the pass."""
    for cards in [*_shaped_subsets(state.terms.rules, held), *[()] * (seat == state.turn)]:
        moved = take_play(state, seat, cards) if cards else take_pass(state, seat)
        if not moved[1].is_finding:
            yield cards, moved[0]


def subsets_allowed(state, seat, held):
    return [cards for cards, _ in _allowed(state, seat, held)]


def winning_moves(state, hands, hero):
    """By trying everything. Before each turn the others may chop, clockwise from the last play."""
    seats, known = len(hands), {}

    def wins_after(state, hands, seat, cards):
        if state.order:
            return state.order[0] == hero
        hands = (*hands[:seat], without(hands[seat], cards), *hands[seat + 1 :])
        key = hands, state.table, state.owner, state.turn, state.passed
        if key not in known:
            known[key] = False  # to come back here, with every leader passing, is no win
            around = [(state.owner + step) % seats for step in range(1, seats)]
            asked = around if state.table and state.terms.rules.chop_any_time else []
            known[key] = wins(state, hands, [s for s in asked if s != state.turn] + [state.turn])
        return known[key]

    def wins(state, hands, deciders):
        seat, *later = deciders
        for cards, moved in _allowed(state, seat, hands[seat]):
            if wins_after(moved, hands, seat, cards) == (seat == hero):
                return seat == hero
        return wins(state, hands, later) if later else seat != hero

    moves = _allowed(state, hero, hands[hero])
    return {cards for cards, moved in moves if wins_after(moved, hands, hero, cards)}


def _small_hands(rules, seats, random, cards):
    """Few ranks, so that suits matter; and often a chop, with 2s for it to chop."""
    deck = deck_for(rules, seats)
    pool = [card for card in rules.deck for _ in range(deck.copies_of(card))]
    random.shuffle(pool)
    hands = [[] for _ in range(seats)]
    ranks = set(range(low := random.randrange(9), low + 5)) | {12}
    if rules.chops and random.random() < 0.7:
        for seat in random.sample(range(seats), random.choice((1, 1, 2))):
            count, each = random.choice(
                [(4, 2), (3, 2), (1, 4)] if "pairs4" in rules.chops else [(1, 4)]
            )
            low = random.randrange(13 - count)
            for rank in range(low, low + count):
                hands[seat] += [card for card in pool if RANK_OF[card] == rank][:each]
            pool = list(without(pool, hands[seat]))
            cards -= count * each // 2
        ranks = {12, *random.sample(range(12), 2)}
    pool.sort(key=lambda card: RANK_OF[card] in ranks)
    for seat in [*range(seats), *random.choices(range(seats), k=max(cards - seats, 0))]:
        if len(hands[seat]) < 9:
            hands[seat].append(pool.pop())
    return tuple(map(rules.sort, hands))


def small_position(number):
    """Each number gives other rules, another table size and a few random moves."""
    random = Random(number)
    rules = rulebook(RULE_SETS[number % len(RULE_SETS)])
    seats = (2, 3, 4, 4, 5, 3, 6, 4, 7, 8, 3)[number % 11]
    hands = _small_hands(rules, seats, random, 10 + seats // 2)
    state = state_with(rules, hands, random.randrange(seats))
    if seats > 2 and number % 13 == 0:
        state = take_out(state, random.randrange(seats))
    for _ in range(random.randrange(5)):
        seat = state.turn
        moved = after(state, hands, seat, random.choice(subsets_allowed(state, seat, hands[seat])))
        if not moved[0].order:
            state, hands = moved
    moves = subsets_allowed(state, state.turn, hands[state.turn])
    moves.sort(key=lambda cards: [rules.place[card] for card in cards])
    return OpenPosition(state, state.turn, hands, state.table.cards if state.table else (), moves)
