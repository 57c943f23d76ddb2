"""The packed networks against plain arithmetic, and what goes into them."""

import json
from itertools import chain
from random import Random

import pytest

from tretten_replay.analysis.kernels import layout, network, threats
from tretten_replay.analysis.kernels.board import PLAIN, Board, Story
from tretten_replay.analysis.kernels.outlook import AT_A_GLANCE, INPUTS
from tretten_replay.analysis.kernels.styles import STYLES, network_file
from tretten_replay.game.cards import without
from tretten_replay.game.rules.rulebook import rulebook

TAUGHT = [name for name, style in STYLES.items() if style.network]


@pytest.mark.parametrize("name", TAUGHT)
def test_a_file_has_a_row_for_each_level_and_no_sum_can_leave_its_lane(name):
    weights = json.loads(network_file(name).read_bytes())
    inputs = INPUTS if name == "tuned" else AT_A_GLANCE
    levels = {"output": 1} | {each: len(INPUTS[each]) for each in inputs}
    assert {each: len(rows) for each, rows in weights.items()} == levels
    rows = [row for each in inputs for row in weights[each]]
    assert len(rows) <= layout.MOST_ROWS and set(map(len, rows)) == {layout.UNITS}
    assert max(map(abs, chain(*rows))) * layout.MOST_NOTES < network.MIDDLE
    assert len(INPUTS) + layout.SLOTS <= layout.MOST_NOTES + 7  # eight inputs share the pieces


@pytest.mark.parametrize("name", TAUGHT)
def test_four_units_to_a_word_give_what_one_at_a_time_does(name):
    (out,), *inputs = json.loads(network_file(name).read_bytes()).values()
    rows, random = list(chain(*inputs)), Random(0)
    memory = Board(rulebook(), 4, PLAIN, [STYLES[name]]).memory
    for _ in range(30):
        noted = random.choices(range(len(rows)), k=random.randint(20, layout.MOST_NOTES))
        memory[layout.NOTED] = 0
        for place, row in enumerate(noted):
            if place == 15:
                network.sum_position(memory, layout.STYLE_LIST)
            network.note(memory, row << network.LEVEL_BITS, 0)
        units = [max(sum(rows[row][unit] for row in noted), 0) for unit in range(layout.UNITS)]
        total = sum(unit * weight for unit, weight in zip(units, out, strict=True))
        assert network.output(memory, layout.STYLE_LIST) == total >> network.OUT_BITS


@pytest.mark.parametrize(("two", "against_own_two"), [("2S", 0), ("2H", 1)])
def test_only_unseen_cards_threaten_and_suits_count(two, against_own_two):
    rules, held, unseen = rulebook("tien-len"), ("KH", "2C"), ("3S", "AS", "AC", two)
    board = Board(rules, 2, PLAIN)
    board.deal(0, held)
    board.deal(1, unseen)
    board.tell(0, Story(without(rules.deck, held + unseen)))
    threats.count_cards(board.memory, board.trick(0, (), 0, 0, 0b11), 0)
    found = [threats.threats_to_card(board.memory, board.value[card]) / 16 for card in held]
    assert found == [3, against_own_two]
