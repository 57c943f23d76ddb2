"""The recorder's prompt, fed keys as a person would type them."""

import re
from unittest.mock import patch

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from tests.sheets import story
from tests.tables import NAMES, ROOT, codes
from tretten_replay.app.recording.recording import Recording
from tretten_replay.app.recording.table import Table
from tretten_replay.app.store import Store
from tretten_replay.cli.prompt import Prompt, WordCompleter
from tretten_replay.cli.record import Printer
from tretten_replay.cli.streams import prepare_streams
from tretten_replay.formats.sheet.headers import Headers
from tretten_replay.game.events import Pass
from tretten_replay.game.record.replay import replay
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.store.errors import ConflictError, StoreError

FOUR = tuple(NAMES[:4])


def sit(keys, players=FOUR, resume=None, lang="en", given=(), meanwhile=None):
    """The stored game after some keys and Ctrl-D. `|` is Enter.

    `meanwhile` gets a store of its own at each `!`, as another terminal would.
    """
    prepare_streams()
    ask = Prompt.ask

    def interrupted(*arguments):
        answer = ask(*arguments)
        if answer.startswith("!"):
            with Store() as other:
                meanwhile(other)
        return answer.removeprefix("!")

    with Store() as store, create_pipe_input() as typed, create_app_session(typed, DummyOutput()):
        recording = Recording.new(store, Headers(rulebook(), lang, players), None, live=True)
        if resume:
            recording.resume(resume)
        typed.send_text(keys.replace("|", "\r") + "\r\x04")
        with patch.object(Prompt, "ask", interrupted):
            Prompt().hold(
                Table(recording, given).dialogue(), Printer(store.path, as_json=False).show
            )
        return store.load(recording.id)


def test_the_manuals_transcript(capsys, monkeypatch):
    page = (ROOT / "docs" / "recording-transcript.md").read_text(encoding="utf-8")
    shown = page.split("```")[1].removeprefix("text\n")
    *typed, _ = re.findall(r"^\w.*? >(?: (.*))?$", shown, re.MULTILINE)
    ask = Prompt.ask

    def echoed(prompt, question, *more):
        print(f"{question} >", end="")
        answer = ask(prompt, question, *more)
        print(f" {answer}".rstrip())
        return answer

    monkeypatch.setattr(Prompt, "ask", echoed)
    sit("|".join(typed), players=())
    said = re.sub(r"fingerprint \w+", "fingerprint", capsys.readouterr().out)
    assert said == re.sub(r"fingerprint \w+", "fingerprint", shown).rstrip()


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
        ("4|står", ["Cam 4?"], [True]),
        ("4|Cam tar tilbake|J", ["Cam J?"], [True]),
        ("4|Bjørn tar tilbake|misdeal|hva|?|moves|audit|s", ["Cam 4?"], [True]),
        ("4|mend 1.2 Bjørn: 9h|quit", [], []),
        ("zz|Cma: J|?|J\x03Q", ["Cam Q?"], []),
    ],
)
def test_a_foul_or_a_slip(keys, moves, settled):
    game = sit(f"a:3|9h|{keys}")
    assert story(game) == [["Ada 3?", "Bjørn 9H", *moves]]
    assert [finding.settled for finding in replay(game).findings] == settled


def test_last_times_rules_and_language_come_with_its_players():
    def table(keys, **options):
        game = sit(f"{keys}|a:3|ada:KD", players=(), **options)
        return game.players, game.rules.name, story(game)[0][-1]

    sit("Rules: southern|Språk: no|a:3")
    void = sit("Rules: tien-len|a:3", players=("Ask", "Bo"))
    with Store() as store:
        store.ruling(void.id, "@1", "game_void")
    assert table("") == (FOUR, "southern", "Ada QC")
    assert table("Ada, Eli|what|") == (("Ada", "Eli"), "southern", "Ada QC")
    assert table("", given=["rules"]) == (("Ada", "Eli"), "tretten", "Ada QC")
    assert table("Ada, Cam|nei") == (("Ada", "Cam"), "tretten", "Ada KD")
    assert table("Regler: southern|") == (("Ada", "Cam"), "southern", "Ada KD")


@pytest.mark.parametrize(
    ("keys", "move"),
    [("å e|1", "Åse A?"), ("å e|åse", "Åse A?"), ("å e|hm|å:k", "Åse K?"), ("o 7|o:7", "Ola 7?"),
     ("k k|2|s", "Ola K? K?"), ("k 9|1|l", "Kari 9?")],
)  # fmt: skip
def test_a_line_with_two_readings_is_asked_about(keys, move):
    game = sit(f"ka:3|{keys}", players=("Kari", "Ola", "Åse"), lang="no")
    assert story(game)[0][-1] == move


@pytest.mark.parametrize("result", ["winner c", "result 4 2 0 9", "order c a"])
def test_a_result_after_a_lapse_offers_a_gap(result, capsys):
    played = replay(sit(f"a:3|4|{result}|g"))
    assert (played.hands[0].winner, played.findings) == (2, [])
    assert "Hand 1: Cam wins" in capsys.readouterr().out


def test_a_pasted_line_does_not_follow_one_that_was_refused(capsys):
    assert story(sit("\x1b[200~a:3\n4\nzz\n6\x1b[201~")) == [["Ada 3?", "Bjørn 4?"]]
    assert "since it follows that: 6" in capsys.readouterr().out


def note(store):
    store.note("last", "coffee")


@pytest.mark.parametrize(
    ("meanwhile", "keys", "moves"),
    [
        (note, "!5", ["Bjørn 4?", "Cam 5?"]),
        (note, "!u", []),
        (note, "5|!6|u|u|7", ["Bjørn 4?", "Cam 7?"]),
        (note, "3|!b|9", ["Bjørn 4?", "Cam 9?"]),
        (lambda store: store.correct("last", "1.2", "b:9"), "!5|J", ["Bjørn 9?", "Cam J?"]),
        (lambda store: store.correct("last", "1.2", "b:9"), "!u", ["Bjørn 9?"]),
        (lambda store: store.correct("last", "1.2", "b:9"), "3|!s|J", ["Bjørn 9?", "Cam J?"]),
        (lambda store: store.ruling("last", "1.2", "taken_back"), "!5|b", ["Bjørn 5?"]),
        (
            lambda store: store.correct("last", "1.2", "c:4"),
            "!5|d",
            ["(Bjørn -)", "Cam 4?", "Đông 5?"],
        ),
    ],
)
def test_it_catches_up_with_another_terminal(meanwhile, keys, moves):
    game = sit(f"a:3|4|{keys}", meanwhile=meanwhile)
    assert story(game) == [["Ada 3?", *moves]]


def test_undo_keeps_what_another_terminal_mended_further_back():
    game = sit("a:3|4|5|!u|7", meanwhile=lambda store: store.correct("last", "1.1", "a:3s"))
    assert story(game) == [["Ada 3S", "Bjørn 4?", "Cam 7?"]]


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda store: store.append(store.ids()[0], [Pass(seat=2)], store.load("last").seqs[-1]),
        lambda store: store.correct("last", "1.3", "c:5", insert=True),
        lambda store: store.ruling("last", "@1", "game_void"),
    ],
)
def test_it_stops_for_a_competing_move(meanwhile):
    with pytest.raises(ConflictError, match="this was not stored"):
        sit("a:3|4|!K", meanwhile=meanwhile)


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("mend 1.2 c:4|5", ["Ada 3?", "(Bjørn -)", "Cam 4?", "Đông 5?"]),
        ("rett 1.2 slett|5", ["Ada 3?", "Bjørn 5?"]),
        ("mend 1.3 insert c:5|6", ["Ada 3?", "Bjørn 4?", "Cam 5?", "Đông 6?"]),
        ("correct 1.1 'Ada: 3S'", ["Ada 3S", "Bjørn 4?"]),
        ("mend 1.2 c:4|u|5", ["Ada 3?", "Bjørn 4?", "Cam 5?"]),
        ("mend 1.1 a:3s|5|u|u|u", ["Ada 3?"]),
        ("mend|mend 1.9 c:4|mend 1.2 zz|5", ["Ada 3?", "Bjørn 4?", "Cam 5?"]),
    ],
)
def test_mending_a_move(keys, moves):
    assert story(sit(f"a:3|4|{keys}")) == [moves]


def test_mending_an_earlier_result():
    def winners(keys):
        return [hand.winner for hand in replay(sit(f"winner a|result 3 0 4 5|{keys}")).hands]

    assert winners("mend 1 result 1 2 0 4|winner d") == [2, 1, 3]
    assert winners("mend 1 winner c|mend 2 winner d|u") == [2, 1]


def test_looking_things_up_writes_nothing(capsys):
    game = sit("moves|audit|a:3|9h|check 9s|sjekk 7s på 3h|audit 1.2|4|audit||stilling|trekk x")
    said = " ".join(capsys.readouterr().out.split())
    assert [event.type for event in game.events] == ["game_started", "deal", "play", "play"]
    assert "No. 9♠ does not beat 9♥" in said and "Yes. 7♠ beats 3♥" in said
    assert "hand 1 move 2" in said and "Foul at 1.3" in said
    assert "No hand is finished yet" in said


def test_resuming_shows_the_latest_moves(capsys):
    sit("winner c|c:3|9h")
    capsys.readouterr()
    sit("", resume="last")
    said = " ".join(capsys.readouterr().out.split())
    assert "Hand 1: Cam wins" in said and "2.2 Đông 9♥" in said


def test_the_standings_are_those_of_stats(capsys, tretten):
    sit("result 0 4 7 2|result a 3, b 0, c 9|hand|winner d|standings")
    shown = capsys.readouterr().out.rpartition("rating")[2].strip()
    rows = [row.split()[:5] for row in shown.splitlines()]
    figures = ("player", "hands", "wins", "losses", "cards_left")
    stats = tretten("stats", "--json").objects
    assert rows == [[str(each[key]) for key in figures] for each in stats]
    assert ["Cam", "3", "0", "1", "16"] in rows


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
    [
        ("do", ["Đông "]),
        ("mi", ["misdeal"]),
        ("winner bj", ["Bjørn"]),
        ("Cam ta", ["takes back"]),
        ("sta", ["standings"]),
        ("gr", ["gransk "]),
    ],
)
def test_completion(typed, offered):
    completer = WordCompleter()
    completer.names = FOUR
    assert [each.text for each in completer.get_completions(Document(typed), None)] == offered


def test_a_gap_that_a_result_closes_asks_for_no_more(capsys):
    game = sit("a:3|0 4 7 2|g|")
    assert [event.type for event in game.events[-2:]] == ["gap", "hand_over"]
    assert "Name the next player" not in capsys.readouterr().out
    sit("c:3|...|")
    assert "Name the next player" in capsys.readouterr().out
