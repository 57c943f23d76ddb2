"""Fit how the review reads a table, on bots of its own styles: `fit_reading.py`.

It writes `review/fitted.json`, and needs numpy. Both fits are logistic regressions. For each style,
the clues tell the true deal from the same with two cards swapped. The tells tell the styles apart.
"""

import json
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np
from bot_tables import played_out, player

from tretten_replay.analysis.kernels import layout
from tretten_replay.analysis.kernels.board import PLAIN, WEIGHT_SCALE, Board
from tretten_replay.analysis.kernels.dealing import note_traits
from tretten_replay.analysis.kernels.styles import STYLES
from tretten_replay.analysis.review.clues import CLUES, clues_in
from tretten_replay.analysis.review.player_view import view_in
from tretten_replay.analysis.review.reading import FITTED_FILE, SIGNS, ReviewBoard
from tretten_replay.analysis.review.tells import tells_in
from tretten_replay.game.cards import RANK_OF, without
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.game.seats import seats_in

RULES = [rulebook(name) for name in ("tretten", "tien-len", "tretten", "mien-nam")]
CLUE_HANDS, TELL_HANDS = 600, 5000  # the first for each style
STRAYING = (0, 0.2, 0.5)
SWAPS = 6  # at each move
CLUE_RIDGE, TELL_RIDGE = 10, 2  # the rows of one hand are much alike


def own_moves(moves, seat):
    return tuple(move for move in moves if move.seat == seat)


def swaps(style, hands):
    """For each swap and each of its two seats: the clues, then the traits before and after."""
    rows, random, memories = [], Random(style), {}
    for rules in RULES:
        board = Board(rules, 4, PLAIN)
        board.write(layout.RUN_RANKS, board.tables.run_ranks)
        memories[rules] = board.memory

    def traits(rules, cards):
        counts, memory = Counter(map(RANK_OF.get, cards)).items(), memories[rules]
        note_traits(memory, sum((1 + ((n > 1) << layout.RANKS)) << r for r, n in counts))
        return memory[layout.TRAITS : layout.TRAITS + layout.TRAIT_COUNT]

    def watch(state, held, moves):
        rules, seats = state.terms.rules, random.sample(seats_in(state.holding), 2)
        before = [[*clues_in(own_moves(moves, s)), *traits(rules, held[s])] for s in seats]
        for _ in range(SWAPS):
            cards = [random.choice(held[seat]) for seat in seats]
            after = ((*without(held[seats[n]], [cards[n]]), cards[1 - n]) for n in (0, 1))
            rows.append([own + traits(rules, new) for own, new in zip(before, after, strict=True)])

    for number in range(hands):
        rules = RULES[number % len(RULES)]
        played_out(rules, f"fit {style} {number}", [player(rules, style)] * 4, watch)
    return np.array(rows, np.int16)


def clue_weights(rows):
    clues, before, after = np.split(rows, [len(CLUES), -layout.TRAIT_COUNT], axis=2)
    counts = [
        np.bitwise_count(clues[..., None] & traits[:, :, None]).sum(axis=1, dtype=np.int8)
        for traits in (before, after)
    ]
    changes = (counts[1] - counts[0]).reshape(len(rows), -1).astype(np.float32)
    weights = np.zeros(changes.shape[1], np.float32)
    for _ in range(8):
        wrong = 1 / (1 + np.exp(np.minimum(changes @ weights, 50)))
        bend = (changes.T * (wrong * (1 - wrong))) @ changes + CLUE_RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(bend, changes.T @ wrong - CLUE_RIDGE * weights)
    return dict(zip(CLUES, WEIGHT_SCALE * weights.reshape(len(CLUES), -1), strict=True))


def resembling(rules, name, random):
    """Nobody plays just as a style does, so most of these make some moves in another."""
    strays = random.choice(STRAYING) * (name != "random")
    own, other = player(rules, name), player(rules, random.choice([*STYLES][:-1]))
    return lambda *position: (other if random.random() < strays else own)(*position)


def sightings(numbers):
    """At mixed tables: a seat's style, its signs to itself, and its signs to the others."""
    rows, random, names = [], Random(numbers[0]), list(STYLES)
    boards = {rules: ReviewBoard(rules, 4) for rules in RULES}

    def watch(state, held, moves):
        if random.random() < 1 / 3 and not state.order:
            seat = random.choice(seats_in(state.holding))
            view = view_in(state, seat, held[seat], moves)
            own = view.tells[seat] + boards[state.terms.rules].departures(view)
            rows.append((styles[seat], own, tells_in(own_moves(moves, seat), ())))

    for number in numbers:
        rules, styles = RULES[number % len(RULES)], random.choices(range(len(names)), k=4)
        players = [resembling(rules, names[n], random) for n in styles]
        played_out(rules, f"fit {number}", players, watch)
    return rows


def tell_weights(styles, tells, names):
    """Newton's steps for one style at a time."""
    weights = np.zeros((len(STYLES), tells.shape[1]))
    tells = tells.astype(float)
    for style in list(range(len(STYLES))) * 25:
        odds = np.exp(tells @ weights.T)
        chance = odds[:, style] / odds.sum(axis=1)
        bend = (tells.T * (chance * (1 - chance))) @ tells + TELL_RIDGE * np.eye(tells.shape[1])
        slope = tells.T @ ((styles == style) - chance) - TELL_RIDGE * weights[style]
        weights[style] += np.linalg.solve(bend, slope) / 2
    print(f"the likeliest style is right in {np.mean(odds.argmax(axis=1) == styles):.0%}")
    return dict(zip(names, 100 * weights.T, strict=True))


def fit_clues(style):
    return clue_weights(swaps(style, CLUE_HANDS))


def main():
    with ProcessPoolExecutor() as pool:
        halves = pool.map(sightings, (range(TELL_HANDS // 2), range(TELL_HANDS // 2, TELL_HANDS)))
        clues = pool.map(fit_clues, STYLES)
        styles, *signs = map(np.array, zip(*chain(*halves), strict=True))
        fitted = {
            whose: tell_weights(styles, seen, SIGNS[whose])
            for whose, seen in zip(SIGNS, signs, strict=True)
        }
        fitted |= zip(STYLES, clues, strict=True)
    blocks = (
        f'"{part}": {{\n'
        + ",\n".join(
            f'  "{name}": {json.dumps([round(w) for w in row])}' for name, row in rows.items()
        )
        + "\n}"
        for part, rows in fitted.items()
    )
    Path(FITTED_FILE).write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
