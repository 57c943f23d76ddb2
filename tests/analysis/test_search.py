import pytest

from tests.tables import events_of, game_of
from tretten_replay import TrettenError, replay, search, simulate

SCRIPT = "0 3S 3H; 1 7S 7H; 2 5S 5H; 3 -; 0 -; 1 -; 2 2S; 3 9S 9H 9C 9D; 0 -; 1 -; 2 -; 3 KS KH KC"
GAME = game_of(events_of(SCRIPT, rules="tien-len"))


def positions(game=GAME, **query):
    return [match.position for match in search([game], **query)]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"shape": "pair"}, ["1.1", "1.2", "1.3"]),
        ({"shape": "Pair", "player": "bjorn"}, ["1.2"]),
        ({"shape": "chop"}, ["1.8"]),
        ({"shape": "straight"}, []),
        ({"cards": "7h"}, ["1.2"]),
        ({"cards": "7D"}, []),
        ({"cards": ["9", "9?", "9D"]}, ["1.8"]),
        ({"cards": "K K K K"}, []),
        ({"finding": "too_low"}, ["1.3"]),
        ({"finding": "too-low", "cards": "5"}, ["1.3"]),
        ({"finding": "foul", "player": "Ada"}, []),
        ({"finding": "any", "shape": "single"}, []),
        ({"finding": "record"}, []),
        ({"player": "Cam"}, ["1.0"]),
        ({}, ["1.0"]),
    ],
)
def test_finds(query, found):
    assert positions(**query) == found


def test_a_quad_that_is_led_chops_nothing():
    game = game_of(events_of("0 3S 3H 3C 3D; 1 9S 9H 9C 9D", rules="tien-len"))
    assert positions(game, shape="chop") == []


def test_counts_implied_passes_and_uses_suits_shown_later():
    game = game_of(events_of("0 3S; 2 7?; 3 7S; 1 shows 7H 7C", implied_passes=True))
    assert positions(game, cards="7D") == ["1.3"]
    assert positions(game, cards="7H") == []
    assert positions(game_of(events_of("0 3S; 1 7H; 2 7?")), finding="undecided") == ["1.3"]


def test_a_whole_name_outranks_a_beginning_in_another_game():
    def table(first):
        started = {"type": "game_started", "format": 1, "id": first, "players": [first, "Cam"]}
        return game_of([started, {"type": "deal"}])

    assert [match.game for match in search([table("Alma"), table("Al")], player="al")] == ["Al"]


def test_a_finding_that_is_no_move_opens_at_the_deal():
    (match,) = search([game_of(events_of({"type": "hand_over", "left": [1] * 4}))], finding="any")
    assert (match.position, match.move, match.finding) == ("1.0", None, "wrong_result")


def test_every_position_shows_its_play():
    for game in simulate(games=2, hands=2, rules="southern"):
        matches, result = search([game], shape="straight"), replay(game)
        assert matches
        for match in matches:
            step = result.hand(match.hand).step_at(match.move)
            assert (step.seat, step.event.cards) == (match.seat, match.cards)
            assert result.at(match.position).move == match.move


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"shape": "strait"}, 'did you mean "straight"'),
        ({"finding": "x"}, "try broken_seal"),
        ({"cards": "1X"}, "not a card"),
        ({"player": "Zed"}, "the players are Ada"),
    ],
)
def test_refuses_what_it_cannot_look_for(query, message):
    with pytest.raises(TrettenError, match=message):
        search([GAME], **query)
