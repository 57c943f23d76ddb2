from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tests.analysis.positions import QUICK_CHOPS
from tests.tables import FIXTURES, NAMES, events_of, game_of
from tretten_replay import TrettenError, analyse, read_games, replay, simulate
from tretten_replay.analysis.kernels.board import ALL_ODDS
from tretten_replay.analysis.kernels.styles import STYLES
from tretten_replay.analysis.review.chances import error_between, value_moves
from tretten_replay.analysis.review.parallel import review_all
from tretten_replay.analysis.review.player_view import (
    PlayerView,
    moves_before,
    situation_of,
    view_in,
)
from tretten_replay.analysis.review.reading import DEPARTURES, STRONGEST, ReviewBoard
from tretten_replay.analysis.review.results import ReviewTotals, grade_of
from tretten_replay.app.review import plan_review
from tretten_replay.game.cards import suitless, without
from tretten_replay.game.rules.rulebook import rulebook

CLEAN = next(read_games(FIXTURES / "clean.jsonl"))
HIGH_HAND = "3S 3H 3C 3D 2S 2H 2C 2D AS AH AC AD KD"
RULING = {"type": "ruling", "of": 3}


def written(game):
    events = (event.model_dump(mode="json", exclude_none=True) for event in game.events)
    return [
        {k: v for k, v in each.items() if k != "seq"} for each in events if not each.get("derived")
    ]


def reviewed(events, samples=20, **options):
    (review,) = analyse(game_of(events), samples=samples, **options)
    return review


@pytest.mark.parametrize(
    ("rules", "players"), [("tretten", 4), ("mien-nam", 4), ("tretten", 3), ("tien-len", 8)]
)
@pytest.mark.parametrize("suits", ["written", "left out"])
def test_unseen_cards_and_later_moves_change_nothing(rules, players, suits):
    game = next(simulate(players=players, rules=rules, seed=3))
    hand, (started, deal, *moves) = replay(game).hands[0], written(game)
    seat = hand.step_at(9).seat
    if suits == "left out":
        for move in moves[1:]:
            if "cards" in move and move["seat"] != seat:
                move["cards"] = list(map(suitless, move["cards"]))
    whole = reviewed([started, deal, *moves], player=NAMES[seat])
    before = [each for each in whole.decisions if not each.someone_out][:3]
    later = whole.decisions[len(before) :] if rules == "tretten" and players == 4 else ()
    decision = next((each for each in later if each.someone_out), before[-1])
    held = hand.at(decision.move).hands
    # The traded cards stay put, since the deal shows the one and the hands hold the other.
    fixed = ["3S", hand.dealt.terms.spare]
    unseen = [() if s == seat else without(cards, fixed) for s, cards in enumerate(held)]
    pool = list(sum(unseen, ()))
    Random(1).shuffle(pool)
    others = [
        [*without(dealt, cards), *(pool.pop() for _ in cards)]
        for dealt, cards in zip(deal["hands"], unseen, strict=True)
    ]
    hidden = [cards if s == seat and players != 3 else [] for s, cards in enumerate(deal["hands"])]
    assert [set(cards) for cards in others] != [set(cards) for cards in deal["hands"]]
    for hands in (others, hidden) if players != 3 else (others,):
        events = [started | {"id": "other"}, deal | {"hands": hands}, *moves[: decision.move]]
        assert reviewed(events, player=NAMES[seat]).decisions[-1] == decision


@pytest.mark.parametrize(("rules", "players"), [("tretten", 5), ("mien-nam", 4), ("dem-la", 2)])
def test_compiled_and_plain_agree(rules, players, compiled, request):
    game = next(simulate(players=players, rules=rules, seed=4))
    fast = analyse(game, player="Ada", samples=25)
    request.getfixturevalue("plain")
    assert fast[0].decisions and analyse(game, player="Ada", samples=25) == fast


def test_the_seed_decides_and_the_choice_of_player_does_not():
    (everyone,) = analyse(CLEAN, samples=20, seed=1)
    (ada,) = analyse(CLEAN, samples=20, seed=1, player="ada")
    assert ada.decisions == tuple(each for each in everyone.decisions if each.seat == 0)
    assert ada.players == everyone.players[:1]
    assert analyse(CLEAN, samples=20, seed=2, player="ada")[0].decisions != ada.decisions


@pytest.fixture
def all_play_well(monkeypatch):
    monkeypatch.setattr(ReviewBoard, "styles_in", lambda board, _: [STRONGEST] * board.seats)


def test_a_chance_that_can_be_counted(all_play_well):
    """Leading the K♠ wins just when the one card against it is not the ace: 2 deals in 3."""
    rules, held = rulebook(), ("3S", "KS")
    gone = without(rules.deck, (*held, "4S", "5S", "AS"))
    view = PlayerView(0, held, (2, 1), 0, gone=gone)
    high, low = value_moves(rules, view, [("3S",), ("KS",)], "first", 2000)
    assert (high.cards, high.value_lost, low.value, low.value_lost) == (("KS",), 0, 0, high.chance)
    assert high.chance == pytest.approx(2 / 3, abs=0.03)
    assert low.value_error == low.chance_error == pytest.approx((2 / 9 / 2000) ** 0.5, rel=0.05)


def test_a_place_and_points_that_can_be_counted(all_play_well):
    """The one card against Ada is the 2♥. To lead the 2♠ loses the hand, but saves its price."""
    rules, held = rulebook("dem-la"), ("3S", "2S")
    view = PlayerView(0, held, (2, 1), 0, gone=without(rules.deck, (*held, "2H")))
    values = {
        goal: [
            (each.cards, each.value)
            for each in value_moves(rules, view, [("3S",), ("2S",)], goal, 5)
        ]
        for goal in ("first", "place", "points")
    }
    assert values == {
        "first": [(("3S",), 0), (("2S",), 0)],
        "place": [(("3S",), 2), (("2S",), 2)],
        "points": [(("2S",), pytest.approx(-1)), (("3S",), pytest.approx(-2))],
    }


@pytest.mark.parametrize(
    ("rules", "asked", "goal"),
    [("tretten", None, "first"), ("tretten", "Points", "points"), ("mien-nam", None, "points"),
     ("mien-nam", "place", "place"), ({"scoring": {"places": [1, 0]}}, None, "first")],
)  # fmt: skip
def test_the_goal_is_the_tables_and_place_stands_in_once_someone_is_out(rules, asked, goal):
    (review,) = analyse(next(simulate(rules=rules, seed=2)), samples=2, goal=asked)
    goals = {each.someone_out: each.goal for each in review.decisions}
    assert (review.goal, goals) == (goal, {False: goal, True: goal.replace("first", "place")})
    assert "already_won" not in review.skipped
    for each in review.decisions:
        gain = (each.value_best - each.value_played) * (-1 if each.goal == "place" else 1)
        assert each.value_lost == pytest.approx(gain) and gain >= 0
        assert not (each.someone_out and each.chance_best)


@pytest.mark.parametrize(
    ("loss", "error", "grade"),
    [(0.049, 0.001, None), (0.05, 0.01, "inaccuracy"), (0.3 - 0.2, 0.01, "mistake"),
     (0.15, 0.01, "blunder"), (0.15, 0.06, None), (1.0, error_between([1], [0], 1), None)],
)  # fmt: skip
def test_grades(loss, error, grade):
    assert grade_of(loss, error) == grade


def test_a_thrown_away_win_is_a_blunder_and_a_missed_win():
    (review,) = analyse(CLEAN, player="Ada", samples=100)
    decision = next(each for each in review.decisions if each.move == 33)
    assert (decision.grade, decision.best) == ("blunder", ("JH", "JD"))
    # Ada has played wildly so far. That lowers her chance, but does not excuse the move.
    assert decision.value_best == 1 and decision.chance_played < decision.value_played
    gain = decision.chance_best - decision.chance_played
    assert gain == pytest.approx(decision.value_lost)
    hand = replay(CLEAN).hands[0]
    view, _, moves = situation_of(hand, hand.step_at(33))
    (advised,) = value_moves(hand.rules, view, moves, "first", 100, keep=1)
    assert (advised.cards, advised.chance) == (("JH", "JD"), 1)
    assert [(each.move, each.winning) for each in review.missed_wins][-1] == (33, ("JH", "JD"))


def test_every_move_is_reviewed_or_skipped():
    for name in ("clean", "disputed", "sparse"):
        game = next(read_games(FIXTURES / f"{name}.jsonl"))
        for review, hand in zip(analyse(game, samples=1), replay(game).hands, strict=True):
            assert len(review.decisions) + sum(review.skipped.values()) == hand.moves


@pytest.mark.parametrize(
    ("parts", "decided", "skipped"),
    [
        (["0 3S; 1 4S"], [1], {"cards_unknown": 1}),
        (["0 3S; gap; 0 3H"], [1], {"after_gap": 1}),
        (["0 3S KD"], [], {"foul": 1}),
        (["0 3S; 0 -"], [1], {"forced": 1}),
        (["0 3S", RULING | {"decision": "taken_back"}, "0 3S 3H"], [2], {"taken_back": 1}),
        (["0 3S", RULING | {"decision": "hand_void"}], [], {"void": 1}),
    ],
)  # fmt: skip
def test_what_is_skipped(parts, decided, skipped):
    review = reviewed(events_of(*parts, hands=[HIGH_HAND]))
    assert ([each.move for each in review.decisions], review.skipped) == (decided, skipped)


def test_it_reviews_the_corrected_line():
    mended = {
        "type": "correction",
        "of": 3,
        "events": [{"type": "play", "seat": 0, "cards": ["3S", "3H"]}],
    }
    (decision,) = reviewed(events_of("0 3S", mended, hands=[HIGH_HAND])).decisions
    assert decision.played == ("3S", "3H")


def test_a_chop_out_of_turn_is_weighed_against_waiting():
    events = events_of(
        "0 3S; 2 5S 5H 5C 5D",
        rules=QUICK_CHOPS,
        hands=["", "", "5S 5H 5C 5D 6S 7S 8S 9S 10S JS QS KS AS"],
    )
    (decision,) = reviewed(events).decisions
    assert decision.best in {decision.played, ()} and len(decision.played) == 4


def test_a_table_record_with_no_suits_and_no_passes():
    started, _, *moves = written(CLEAN)
    plays = [m | {"cards": list(map(suitless, m["cards"]))} for m in moves if m["type"] == "play"]
    review = reviewed([started, {"type": "deal", "implied_passes": True}, *plays])
    assert {each.seat for each in review.decisions} == {0, 1, 2, 3}
    assert all(each.suits_drawn for each in review.decisions)
    assert any(not each.played for each in review.decisions) and not review.missed_wins


def test_luck_follows_the_deal():
    poor = "4S 4H 5S 5H 7S 8S 8H 10S 10H JS JH KS KH"
    players = reviewed(events_of("0 3S", hands=[HIGH_HAND, poor]), 60).players
    assert (
        players[0].luck > 0.6
        and players[1].luck < players[0].luck - 0.2
        and players[2].luck is None
    )


def test_moves_give_a_style_away_and_a_seat_that_has_made_none_takes_after_the_table():
    rules = rulebook()

    def read(bot):
        hand = replay(next(simulate(players=4, rules=rules, seed=5, bot=bot))).hands[0]
        view = view_in(hand.state_at(35), 0, hand.at(35).hands[0], moves_before(hand, 36, 0))
        odds = ReviewBoard(rules, 4).styles_in(view._replace(tells=(*view.tells, ())))
        assert {sum(own) for own in odds} == {ALL_ODDS}
        return [own[list(STYLES).index("random")] / ALL_ODDS for own in odds]

    assert min(read("random")) > 0.6 and max(read("policy")) < 0.3


@pytest.mark.parametrize(("bot", "style"), [("policy", "careful"), ("tuned", "tuned")])
@pytest.mark.parametrize("rules", ["tretten", "dem-la"])
def test_a_bot_departs_from_every_style_but_its_own(bot, style, rules):
    """So its earlier views, which are worked out backwards, are what it saw then."""
    departures = Counter()
    for hand in replay(next(simulate(hands=2, rules=rules, seed=6, bot=bot))).hands:
        board, end = ReviewBoard(hand.rules, 4), hand.moves - 1
        for seat, held in enumerate(hand.at(end).hands):
            view = view_in(hand.state_at(end), seat, held, moves_before(hand, end + 1, seat))
            for name, times in zip(DEPARTURES, board.departures(view), strict=True):
                departures[name.partition("_unlike_")[2]] += times
    assert [name for name, times in departures.items() if not times] == [style]


def test_habits_are_ranked_by_all_that_they_cost():
    (review,) = analyse(CLEAN, player="Ada", samples=1)
    costs = [("wrong_lead", 0.4), *[("plays_too_low", 0.1 + n / 100) for n in range(4)]]
    costs += [("ignores_threat", 0.06), ("breaks_combination", 0.2)]
    made = [
        replace(
            review.decisions[0],
            move=n,
            value_lost=loss,
            grade="mistake",
            habit=habit,
        )
        for n, (habit, loss) in enumerate(costs)
    ]
    habits = ReviewTotals(replace(review, decisions=made)).people["Ada"].costliest_habits
    assert [each.habit for each in habits] == ["plays_too_low", "wrong_lead", "breaks_combination"]
    assert [each.decision.move for each in habits[0].examples] == [4, 3, 2]


def test_many_cores_give_the_reviews_of_one(plain):
    jobs = plan_review(list(simulate(hands=7, players=2)), None, "Ada", 2, 0).hands
    assert list(review_all(jobs, 2)) == list(review_all(jobs, 1))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"player": "Zed"}, "the players are Ada"),
        ({"hand": 2}, "only hand 1"),
        ({"samples": 0}, "1 to"),
        ({"goal": "money"}, "first, place or points"),
    ],
)
def test_mistaken_requests(options, words):
    with pytest.raises(TrettenError, match=words):
        analyse(CLEAN, **options)


@pytest.mark.parametrize(("threes", "lacking"), [("333", False), ("3H 3C 3D", False), ("3", True)])
def test_a_players_own_cards_settle_the_suits_of_their_plays(tmp_path, threes, lacking):
    sheet = tmp_path / "sheet.txt"
    sheet.write_text(
        "Players: Ada, Bo\nAda has: 3S 4S 5S 6S 7S 8S 9S 10S JS QS 4H KH 2D\n"
        "Bo has: 3H 3C 3D 5H 5C 5D 7H 7C 7D 9H 9C AH AD\n"
        f"Ada 3S 4S 5S 6S 7S 8S 9S 10S JS QS\nAda 4H\nBo AH\nBo {threes}\nBo 555\n"
    )
    hand = replay(next(read_games(sheet))).hand(1)
    assert situation_of(hand, hand.move_steps[-1]).view.lacks_suits is lacking
    seen_by_ada = moves_before(hand, hand.moves + 1, 0)
    assert seen_by_ada[-1].play.cards == ("5?",) * 3


def test_a_seed_keeps_its_review(plain):
    """These change with the fitted weights, and with the order of a view's fields."""
    (review,) = analyse(CLEAN, samples=20, seed=1, player="Ada")
    chances = [(each.move, each.chance_played) for each in review.decisions[:4]]
    assert chances == [(1, 0.25), (9, 0.2), (25, 0.2), (29, 0.1)]
