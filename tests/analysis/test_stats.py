import datetime
import random
import unicodedata
from itertools import combinations

import pytest
from openskill.models import PlackettLuce

from tests.tables import NAMES, events_of, game_of
from tretten_replay import TrettenError, replay, simulate, stats


def evening(*results, players="Ada Bjørn Cam Đông", at=None, id="test"):
    """A game of results only. Each is a list of cards left, or a `hand_over`'s fields."""
    started = {"type": "game_started", "format": 1, "id": id, "players": players.split(), "at": at}
    events = [started]
    for result in results:
        fields = {"left": result} if isinstance(result, list) else result
        events += [{"type": "deal"}, {"type": "hand_over", **fields}]
    return game_of(events)


def by_name(*games, **options):
    return {each.player: each for each in stats(games, **options).players}


def test_follows_people_across_seats_and_table_sizes():
    found = by_name(
        evening([0, 4, 7, 2], [3, 0, 3, 1]), evening([5, 0], [0, 9], players="Cam Ada", id="two")
    )
    ada, cam = found["Ada"], found["Cam"]
    assert (ada.hands, ada.wins, ada.losses, ada.cards_left) == (4, 2, 2, 12)
    assert (cam.hands, cam.wins, cam.losses, cam.cards_left) == (4, 1, 3, 15)
    assert (ada.expected_wins, found["Đông"].expected_wins) == (1.5, 0.5)
    assert (ada.places, found["Đông"].places) == ((2, 1, 1, 0), (0, 2, 0, 0))
    assert ada.head_to_head[0].opponent == "Cam"
    assert (ada.head_to_head[0].ahead, ada.head_to_head[0].behind) == (2, 1)  # and a tie


@pytest.mark.parametrize(
    ("result", "wins", "losses", "expected", "places", "known"),
    [
        ({"order": [1]}, [0, 1, 0, 0], [0] * 4, 0.25, [None, 1, None, None], [0, 1, 0, 0]),
        ({"losers": [2]}, [0] * 4, [0, 0, 1, 0], 0, [None, None, 4, None], [0] * 4),
        ({"left": [0, 0, 3, 5]}, [0] * 4, [0, 0, 0, 1], 0, [None, None, 3, 4], [1] * 4),
        ({"order": [3, 1, 0, 2]}, [0, 0, 0, 1], [0, 0, 1, 0], 0.25, [3, 2, 4, 1], [1, 1, 0, 1]),
        ({"left": [0, 3, None, 7]}, [1, 0, 0, 0], [0] * 4, 0.25, [1, *[None] * 3], [1, 1, 0, 1]),
    ],
)
def test_a_bare_result_counts_for_what_it_shows(result, wins, losses, expected, places, known):
    found = [by_name(evening(result))[name] for name in NAMES[:4]]
    assert [each.wins for each in found] == wins
    assert [each.losses for each in found] == losses
    assert {(each.hands, each.expected_wins) for each in found} == {(1, expected)}
    assert [each.places.index(1) + 1 if any(each.places) else None for each in found] == places
    assert [each.hands_with_cards_known for each in found] == known


def test_an_unknown_order_moves_no_rating_apart():
    found = by_name(evening({"order": [1]}))
    assert found["Bjørn"].rating > 25 > found["Ada"].rating
    assert found["Ada"].rating == pytest.approx(found["Cam"].rating)


def test_void_and_unfinished_hands_are_left_out_and_counted():
    won = {"type": "hand_over", "left": [0, 1, 2, 3]}
    void = {"type": "ruling", "of": 2, "decision": "hand_void"}
    standings = stats([game_of(events_of(won, void, "deal; 0 3S; deal", won))])
    assert (standings.hands, standings.left_out) == (1, {"void": 1, "unfinished": 1})
    assert {each.hands for each in standings.players} == {1}


def test_streaks_run_on_through_games_in_date_order():
    win, loss, neither = [0, 1, 2, 3], [9, 0, 1, 2], [1, 0, 2, 3]
    later = evening(win, neither, loss, loss, at="2026-03-14")
    ada = by_name(later, evening(loss, win, win, at="2026-01-01"))["Ada"]
    assert (ada.longest_winning_streak, ada.longest_losing_streak, ada.current_streak) == (3, 2, -2)


def test_ratings_are_openskills_in_date_order():
    chance = random.Random(1)
    days = [[chance.sample([0, 2, 2, 9], 4) for _ in range(10)] for _ in range(3)]
    model = PlackettLuce()
    teams = [[model.rating()] for _ in range(4)]
    for left in (hand for day in days for hand in day):
        teams = model.rate(teams, ranks=list(left))
    found = by_name(*(evening(*days[day], at=f"2026-01-0{day + 1}") for day in (2, 0, 1)))
    for name, (rating,) in zip(NAMES, teams, strict=False):
        assert found[name].rating == pytest.approx(rating.mu)
        assert found[name].rating_error == pytest.approx(rating.sigma)


def test_a_few_hands_are_too_close_to_call_and_many_are_not():
    few = by_name(evening(*[[0, 1, 2, 3]] * 2))["Ada"]
    assert (few.wins_against_chance, len(few.too_close_to), few.provisional) == ("within", 3, True)
    assert all(met.too_close for met in few.head_to_head)
    many = by_name(evening(*[[0, 1, 2, 3], [0, 3, 2, 1]] * 20))
    assert (many["Ada"].wins_against_chance, many["Ada"].too_close_to) == ("above", ())
    assert many["Cam"].wins_against_chance == "below"
    assert [met.opponent for met in many["Bjørn"].head_to_head if not met.too_close] == ["Ada"]


def test_equal_players_are_seldom_told_apart():
    chance, called = random.Random(0), []
    for _ in range(40):
        players = stats([evening(*(chance.sample(range(4), 4) for _ in range(50)))]).players
        called += [b.player not in a.too_close_to for a, b in combinations(players, 2)]
    assert sum(called) <= 0.05 * len(called)


def test_the_period_includes_both_its_ends():
    games = [
        evening([0, 1, 2, 3], at=at) for at in ("2026-01-01", "2026-01-02", "2026-01-03", None)
    ]
    standings = stats(games, since="2026-01-02", until=datetime.date(2026, 1, 3))
    assert (standings.first_date, standings.last_date) == ("2026-01-02", "2026-01-03")
    assert (standings.games, standings.left_out) == (2, {"out of period": 1, "undated": 1})
    with pytest.raises(TrettenError, match="before it begins"):
        stats(games, since="2026-02-01", until="2026-01-01")
    with pytest.raises(TrettenError, match="not a date"):
        stats(games, since="last week")


def test_one_player_keeps_the_figures_of_the_whole_table():
    game = evening([0, 1, 2, 3], [4, 0, 2, 1])
    assert by_name(game, player="bjorn") == {"Bjørn": by_name(game)["Bjørn"]}
    with pytest.raises(TrettenError, match="the players are Ada, Bjørn, Cam and Đông"):
        stats([game], player="Zed")


def test_a_name_is_one_person_in_either_unicode_form():
    apart = unicodedata.normalize("NFD", "Đông")
    found = by_name(evening([0, 1], players="Ada Đông"), evening([0, 1], players=f"Ada {apart}"))
    assert found["Đông"].hands == 2


def test_fouls_and_shapes_add_up():
    game = game_of(events_of("0 3S 3H; 1 5S; gap; 0 7S 8S 9S", {"type": "hand_over", "order": [0]}))
    found = by_name(game, game)
    assert (found["Ada"].fouls, found["Bjørn"].fouls) == (0, 2)
    assert {shape: n for shape, n in found["Ada"].shapes.items() if n} == {"pair": 2, "straight": 2}


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_agrees_with_the_replays(seats):
    games = list(simulate(games=3, hands=3, players=seats))
    hands = [hand for game in games for hand in replay(game).hands]
    for seat, name in enumerate(NAMES[:seats]):
        found = by_name(*games)[name]
        assert found.wins == found.places[0] == sum(hand.winner == seat for hand in hands)
        assert found.cards_left == sum(hand.left[seat] for hand in hands)
        assert sum(found.places) == found.hands == 9
