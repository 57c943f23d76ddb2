from random import Random

import pytest

from tests.analysis.review.test_review import CLEAN, written
from tests.tables import events_of, game_of
from tretten_replay import TrettenError, advise, analyse, check, read_games
from tretten_replay.game.cards import DECK, suitless, without
from tretten_replay.views.advice import method_words, position_lines


def test_passing_on_a_king_and_being_caught_with_a_red_two(tmp_path):
    sheet = tmp_path / "sheet.txt"
    sheet.write_text(
        "Players: Ada, Bo\nRules: mien-nam\n"
        "Ada 3S 4S 5S 6S 7S 8S 9S 10S JS\nAda 4H 4D\nBo 5H 5C\nBo 3H 4C 5D 6H 7H 8H 9H 10H JH\n"
        "Bo KS\nBo 6D\nAda shows: 7D 2H\n"
    )
    (review,) = analyse(next(read_games(sheet)), player="Ada", samples=60)
    last = review.decisions[-1]
    assert (last.played, last.best, last.grade) == ((), ("2H",), "blunder")
    assert last.reason == "risks being caught with the 2♥, which would cost 2 points"
    assert last.value_played == -4


def test_a_record_gives_only_what_the_player_could_see():
    started, deal, *moves = written(CLEAN)
    own = deal | {"hands": [deal["hands"][0], [], [], []]}
    advice = advise(CLEAN, "1.8", samples=20)
    assert advice == advise(game_of([started, own, *moves[:8]]), "1.8", samples=20)
    assert (advice.seat, advice.hand, advice.move, len(advice.moves)) == (0, 1, 8, 3)


@pytest.mark.parametrize(
    ("moves", "at", "words"),
    [
        ("0 3S", "1.1", "does not show all of Bjørn's cards"),
        ("0 3S; gap; 1 4S", "1.2", "moves were missed"),
        ("0 3S", "1.9", "1.1"),
    ],
)
def test_a_record_that_shows_too_little(moves, at, words):
    with pytest.raises(TrettenError, match=words):
        advise(game_of(events_of(moves)), at, samples=1)


def test_the_table_is_from_the_last_who_can_have_played_it():
    owners = [advise(cards="4 A", on="K", left=left, samples=1).owner for left in
              ("5,9,2", "12 13 13", [5, 0, 0], None)]  # fmt: skip
    assert owners == [3, 1, 1, 3]


def test_the_lowest_card_opens():
    advice = advise(cards="3S 5S 5H 5C 6S 6H 7S 7H 9S JS KS AS 2S", rules="tien-len", samples=1)
    assert [each.cards for each in advice.moves] == [("3S",)]
    assert position_lines(advice)[1] == "To beat: nothing, but the opening must include 3♠"
    assert advise(cards="3S 5S", samples=1).opening_card is None


def test_it_names_the_moves_that_a_suit_may_allow():
    lines = position_lines(advise(cards="4 K A", on="K", samples=1))
    assert lines[-1] == "Left out, since only the right suit beats the table: K"
    assert not advise(cards="4 KD A", on="KS", samples=1).unsure


def test_a_move_that_risks_anything_is_worse_than_going_out():
    best, *others = advise(cards="AS AH", left="5,5,5", samples=10).moves
    assert best.value == 1 and all(0 < each.value_lost < 3 * each.value_error for each in others)
    assert {each.reason for each in others} == {"misses going out at once"}


def test_place_decides_where_going_out_first_is_out_of_reach():
    advice = advise(cards="3 4 6 8", left="1,1,1", samples=100)
    assert (advice.goal, advice.out_of_reach) == ("place", True)
    assert method_words(advice).startswith("No move has a real chance")


def test_place_stands_in_once_someone_is_out():
    advice = advise(cards="4S 4H", left="0,3", samples=5)
    best = advice.moves[0]
    assert (advice.goal, best.cards, best.value, best.reason) == (
        "place",
        ("4S", "4H"),
        2,
        "goes out",
    )


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"cards": ""}, "name the cards in your hand"),
        ({"cards": "4S 4S"}, "2 of 4♠, but only 1"),
        ({"cards": "4 4 4", "on": "4 4"}, "5 of 4, but only 4"),
        ({"cards": "4S", "on": "4S"}, "2 of 4♠"),
        ({"cards": "3 3 4 4 5 5 6 6 7 7 8 8 9 9"}, "0 to 13 cards at a table of 4, not 14"),
        ({"on": "4 9"}, "not a combination"),
        ({"left": "14"}, "not 14"),
        ({"left": "-1,3"}, "such as 5,9,13"),
        ({"left": [2.5]}, 'such as 5,9,13, not "2.5"'),
        ({"left": ""}, "1 to 7 opponents"),
        ({"left": [1] * 8}, "1 to 7 opponents"),
        ({"left": "0,0"}, "the hand is over"),
        ({"left": "0,4", "rules": "dem-la"}, "the hand is over"),
        ({"left": "0,13", "rules": "mien-nam"}, "the hand is over"),
        ({"cards": " ".join(DECK[:13]), "left": "0,4", "rules": "mien-nam"}, "you are frozen"),
        ({"left": "13,13", "on": "9", "rules": "tien-len"}, "at most 12 cards left"),
        ({"goal": "money"}, "first, place or points"),
        ({"at": "1.1"}, "either a game"),
        ({"game": CLEAN}, "either a game"),
    ],
)
def test_what_cannot_be_is_refused(given, words):
    with pytest.raises(TrettenError, match=words):
        advise(**{"cards": "5 6", "samples": 1} | given)


def test_any_typed_position_gets_legal_moves_or_an_error(plain):
    """In plain Python, where reading past the end of the kernels' memory raises."""
    random, advised = Random(1), 0
    books = ["tretten", "mien-nam", "dem-la", {"big_table": "extra_cards", "finish_on_two": False}]
    for _ in range(30):
        rules, cards = random.choice(books), random.sample(DECK * 2, random.randint(2, 15))
        cards = [random.choice([card, card, suitless(card)]) for card in cards]
        on = [cards.pop()] * random.randint(0, 1)
        left = [random.choice([0, 1, 5, 12, 13]) for _ in range(random.randint(1, 7))]
        try:
            advice = advise(cards=cards, on=on, left=left, rules=rules, samples=1)
        except TrettenError:
            continue
        advised += 1
        for move in (each.cards for each in advice.moves if each.cards):
            assert not without(move, cards) and check(move, on, rules).legal
    assert advised > 10
