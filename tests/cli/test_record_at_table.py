"""The recorder's prompt, fed keys as a person would type them."""

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from tests.sheets import story
from tests.tables import NAMES, codes
from tretten_replay.cli.recorder.prompt import WordCompleter
from tretten_replay.cli.recorder.table import TableSession
from tretten_replay.cli.streams import prepare_streams
from tretten_replay.formats.sheet_headers import Headers
from tretten_replay.game.replay import replay
from tretten_replay.game.rulebook import rulebook
from tretten_replay.recording import Recording
from tretten_replay.store.errors import StoreError
from tretten_replay.store.store import Store

FOUR = tuple(NAMES[:4])


def sit(keys, players=FOUR, resume=None):
    """The stored game after some keys and Ctrl-D. `|` is Enter."""
    prepare_streams()
    with Store() as store, create_pipe_input() as typed, create_app_session(typed, DummyOutput()):
        recording = Recording.new(store, Headers(rulebook(), players=players), None, live=True)
        if resume:
            recording.resume(resume)
        typed.send_text(keys.replace("|", "\r") + "\r\x04")
        TableSession(recording, aside=False, as_json=False).run()
        return store.load(recording.id)


def test_it_asks_for_the_players_and_offers_last_times():
    assert sit("Ada|Ada, Bjørn, Cam|a:4", players=()).players == FOUR[:3]
    assert sit("|a:4", players=()).players == FOUR[:3]
    assert sit("bjorn Eli|e:4", players=()).players == ("Bjørn", "Eli")


def test_it_asks_whose_move_when_nothing_shows():
    assert story(sit("33|c|...|9|b")) == [["Cam 3? 3?", "Bjørn 9?"]]


@pytest.mark.parametrize(
    ("keys", "moves", "settled"),
    [
        ("4|", [], []),
        ("4|J", ["Cam J?"], []),
        ("4|t|s", ["Cam 4?"], [True]),
        ("4|b|J", ["Cam J?"], [True]),
        ("4|s|u", [], []),
        ("4|l", ["Cam -", "Đông -", "Ada -", "Bjørn 4?"], []),
        ("d:4|g", ["Đông 4?"], []),
        ("9h|s", ["Cam 9H"], [False]),
        ("zz|Cma: J|?|J\x03Q", ["Cam Q?"], []),
    ],
)
def test_a_foul_or_a_slip(keys, moves, settled):
    game = sit(f"a:3|9h|{keys}")
    assert story(game) == [["Ada 3?", "Bjørn 9H", *moves]]
    assert [finding.settled for finding in replay(game).findings] == settled


def test_the_end_of_a_hand(capsys):
    game = sit("a:3-2|4|4-2|Cam: 9", players=("Ada", "Cam"))
    assert "Hand 1: Ada wins. Cam loses with 13 cards." in capsys.readouterr().out
    assert story(game)[1] == ["Cam 9?"]
    game = sit("a:3-2|3-2|Cam: 9", players=("Ada", "Cam"))
    assert [len(each.cards) for each in game.events if each.type == "reveal"] == [13]


def test_after_a_result_the_next_line_is_the_next_hands():
    game = sit("winner a|loser c|winner a|result 4 0 7 2|misdeal|b:3")
    assert [(hand.winner, hand.losers, hand.void) for hand in replay(game).hands] == [
        (0, (2,), False), (0, (), False), (1, (2,), False), (None, (), True), (None, (), False),
    ]  # fmt: skip


def test_a_late_arrival_outlives_a_restart():
    sit("a:3|players|, Eli")
    game = sit("4|hand|e:3", resume="last")
    assert story(game) == [["Ada 3?", "Bjørn 4?"], ["Eli 3?"]]


def test_the_deal_is_stored_as_it_is_typed():
    game = sit("dealer c|ada has 3s|Players: Cam, Ada|ada has 9|u|3")
    (hand,) = game.hands
    assert (hand.players, hand.deal.dealer, hand.deal.hands) == (("Cam", "Ada"), 0, ((), ("3S",)))
    assert codes(replay(game)) == []


def test_a_line_that_could_not_be_stored_can_be_typed_again(monkeypatch, capsys):
    append, failures = Store.append, [StoreError("the disk is full")]

    def fail_once(*arguments, **named):
        if failures:
            raise failures.pop()
        return append(*arguments, **named)

    monkeypatch.setattr(Store, "append", fail_once)
    assert story(sit("a:3|4|4")) == [["Ada 3?", "Bjørn 4?"]]
    assert "Not recorded: the disk is full" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("do", ["Đông "]), ("mi", ["misdeal"]), ("winner bj", ["Bjørn"]), ("Cam ta", ["takes back"])],
)
def test_completion(typed, offered):
    completer = WordCompleter()
    completer.names = FOUR
    assert [each.text for each in completer.get_completions(Document(typed), None)] == offered
