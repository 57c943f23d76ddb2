"""What the solver's and the review's benchmarks share: dealt tables, and rates with intervals."""

from functools import cache
from math import sqrt
from random import Random
from statistics import fmean, pstdev

from tretten_replay.analysis.bots import Move, PolicyBot, moves_of, shuffled_hands
from tretten_replay.analysis.kernels.layout import UNITS
from tretten_replay.analysis.kernels.outlook import INPUTS
from tretten_replay.analysis.kernels.styles import STYLES, Style, packed
from tretten_replay.analysis.review.clues import public_move
from tretten_replay.game.engine import deal
from tretten_replay.game.events import FORMAT, Deal, GameStarted
from tretten_replay.game.legal_moves import legal_plays, may_pass, might_chop
from tretten_replay.game.play.state import Previous
from tretten_replay.game.record.game import Game
from tretten_replay.game.seats import seats_in

NAMES = tuple("ABCDEFGH")


def dealt(rules, seats, seed):
    """A fresh hand's first state, and the source of randomness to go on with."""
    random = Random(seed)
    event = Deal(hands=shuffled_hands(rules, seats, random))
    return deal(rules, NAMES[:seats], Previous(), event)[0], random


@cache
def player(rules, style, seats=4):
    """From a seat, the state, all cards held, randomness and the moves so far: that seat's move."""
    return _player_of(PolicyBot(rules, seats, STYLES[style]))


def _player_of(bot):
    return lambda seat, state, held, random, _moves: bot.move_of(seat, state, held, random)


def stranger(rules, random):
    """A player of a style made up on the spot, which the review does not know."""
    planning, careful = random.random() ** 2, STYLES["careful"]

    def blended(planned, unplanned):
        return tuple(round(u + planning * (p - u)) for p, u in zip(planned, unplanned, strict=True))

    # A network with one unit that is never cut off, so that its inputs' weights just add up.
    rank, size, cards = (random.randint(*each) for each in ((-30, -4), (-80, 40), (-7, 0)))
    sizes = (1, 2, 3, 3, 4, 5, 6)
    answers = [cards * 7 - 200 * random.random() * (sort == 6) for sort in range(7)]
    rows = {
        "stakes": [2000] * 4,
        "appeal": [32 * level - 368 for level in range(24)],
        "rank": [rank * level for level in range(13)],
        "sort": [0, *answers, 0, *(size * each for each in sizes)],
    }
    weights = {"output": [[256] * UNITS]} | {
        name: [[round(each), *[0] * (UNITS - 1)] for each in rows.get(name, [0] * len(own))]
        for name, own in INPUTS.items()
    }
    by_card = (60, 120, 180, 180, 240, 300)  # with no plan, every card is the same burden
    style = Style(
        blended(careful.beaten, by_card),
        blended(careful.slopes, (0,) * 6),
        blended(careful.lifts, (*(-each for each in by_card), -300)),
        (random.randint(100, 400), random.randint(0, 250)),
        (random.randint(0, 30),),
        0, 0, random.randint(0, 128), random.randint(0, 15),
        packed(weights),
        whim=random.choice((0, 0, 12, 40)),
    )  # fmt: skip
    return _player_of(PolicyBot(rules, 4, style))


def at_random(seat, state, held, random, _moves):
    """Unlike the random style, it chooses among the suits too."""
    waits = may_pass(state, seat) or state.turn not in (seat, None)
    return random.choice([*legal_plays(state, seat, held[seat]), *[()] * waits])


def played_out(rules, seed, players, watch=None):
    """A fresh hand through the engine: its deal, and its other events. `watch` sees each turn."""
    (state, random), moves = dealt(rules, len(players), seed), []

    def move(state, held, random):
        if watch:
            watch(state, held, moves)
        turn = random.choice(seats_in(state.terms.openers)) if state.turn is None else state.turn
        able = (seat for seat in might_chop(state) if _has_four_pairs(held[seat]))
        for seat in (*able, turn):
            if cards := players[seat](seat, state, held, random, moves):
                break
        if cards or state.table:
            moves.append(public_move(state, seat, rules.read(cards) if cards else None))
        return Move(seat, cards)

    steps = list(moves_of(state, state.terms.dealt, move, random))
    return Deal(hands=state.terms.dealt), [event for _, _, written in steps for event in written]


def game_of(rules, dealt, events):
    players = NAMES[: len(dealt.hands)]
    started = GameStarted(format=FORMAT, id="bots", players=players, rules=rules.spelled_out())
    return Game([started, dealt, *events])


def _has_four_pairs(cards):
    """No preset lets anything less chop out of turn."""
    return len(cards) - len({card[:-1] for card in cards}) >= 4


def mean_of(values):
    """`2.331 ±0.007`, with the 95% interval."""
    values = list(map(float, values))
    return f"{fmean(values):.3f} ±{1.96 * pstdev(values) / sqrt(len(values)):.3f}"


def share(hits, count):
    """`780 of 1,000: 78.0% (75.3-80.5)`, with the 95% Wilson interval."""
    z = 1.96
    middle = (hits + z * z / 2) / (count + z * z)
    reach = z * sqrt(hits * (count - hits) / count + z * z / 4) / (count + z * z)
    low, high = 100 * (middle - reach), 100 * (middle + reach)
    return f"{hits:,} of {count:,}: {hits / count:.1%} ({low:.1f}-{high:.1f})"
