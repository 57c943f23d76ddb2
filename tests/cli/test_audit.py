import json
import shlex
import subprocess
import sys

import jsonschema
import pytest

from tests import slipping
from tests.analysis.audit.test_audit import BACK_IN, GOES_OUT, HANDS
from tests.tables import FIXTURES, ROOT, events_of, game_of, log_text
from tretten_replay import read_games, replay
from tretten_replay.cli.shell import command_line

DISPUTED = FIXTURES / "disputed.jsonl"
TYPO = "0 3S; 1 5H; 2 5D; 3 8D"
HOSTILE = ["-x [/bold]", "</script><script>alert(1)</script>", 'it\'s $(ls) "C": #1', "Đ\x1b[31m\n"]


@pytest.fixture
def written(tmp_path):
    def write(events, name="game.jsonl"):
        text = events if isinstance(events, str) else log_text(events)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def hostile_events():
    events = events_of(TYPO, {"type": "note", "text": " ".join(HOSTILE), "of": 5}, hands=HANDS)
    events[0] |= {"id": "-my 'game'", "players": HOSTILE}
    events[2]["by"] = HOSTILE[1]
    return events


def flat(result):
    return " ".join(result.stdout.split())


def run_line(tretten, line):
    program, *arguments = shlex.split(line)
    assert program == "tretten"
    result = tretten(*arguments)
    assert result.exit_code in (0, 1), (line, result.stderr)


def test_a_hand_has_its_findings_its_corrections_its_notes_and_the_seal(tretten):
    result = tretten("audit", DISPUTED)
    assert result.exit_code == 1
    for words in (
        "Foul at 1.11, line 14 [too_low]",
        "Cam's 5♠ does not beat Bjørn's 5♥: spades rank below hearts.",
        "Move 1.2, by Ada on 2026-03-14 21:40 (event 63): it was the club",
        "before Bjørn: 7♥ 7♦ after Bjørn: 7♥ 7♣",
        "Cam says that spades are high",
        "The seal is intact. Fingerprint 54a7b6f818d2",
    ):
        assert words in flat(result)


def test_a_legal_move_is_clean_though_the_hand_is_not(tretten):
    result = tretten("audit", DISPUTED, "--at", "1.14")
    assert result.exit_code == 0
    assert "This hand has 1 other finding, the first at 1.11." in result.stdout


def test_the_presets_own_reading_is_marked(tretten, written):
    result = tretten("audit", written(events_of(BACK_IN)), "--at", "1.6")
    assert "you may play again. *" in flat(result)
    assert "* The Norwegian rule sheet leaves this open" in flat(result)
    assert "1.2 (written) in this trick" in result.stdout


def test_json_has_the_findings_of_validate_and_more(tretten):
    (report,) = tretten("audit", DISPUTED, "--at", "1.11", "--json").objects
    (validated,) = tretten("validate", DISPUTED, "--json").objects[0]["findings"]
    (finding,) = report["findings"]
    assert finding.items() >= validated.items()
    assert finding["legal_under"] == ["suit_order=DCHS", "suit_order=CDHS"]
    assert finding["legal_moves"][0] == ["6C"] and finding["legal_moves"][-1] == []
    move = report["move"]
    assert (move["verdict"], move["reason"]) == ("foul", finding["message"])
    assert move["foul_under"] == ["tretten", "tien-len", "southern"]
    assert move["held"][:3] == ["3C", "4C", "5S"]
    assert report["corrections"][0]["before"][0]["cards"] == ["7H", "7D"]
    assert report["rulings"] == []


def test_rules_override_the_records(tretten, written):
    path = written(events_of(BACK_IN))
    (report,) = tretten("audit", path, "--at", "1.6", "--rules", "southern", "--json").objects
    assert report["move"]["verdict"] == "foul"


def test_each_game_of_a_file_is_audited_past_an_unreadable_one(tretten, written):
    path = written(log_text(events_of("0 3S", {"type": "shuffle"})) + log_text(events_of("0 4S")))
    result = tretten("audit", path, "--json")
    assert result.exit_code == 2
    assert ["error" in each for each in result.objects] == [True, False]
    assert "pick one with --game" in tretten("audit", path, "--brief").stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--at", "1.52"], "there is no 1.52: hand 1 runs from 1.1 to 1.51"),
        (["--at", "1.0"], "there is no 1.0: hand 1 runs from 1.1 to 1.51"),
        (["--at", "2.1"], "there is no hand 2: the game has only hand 1, positions 1.0 to 1.51"),
        (["--hand", "0"], "there is no hand 0: the game has only hand 1"),
        (["--at", "seven"], "write hand.move, such as 1.7"),
        (["--hand", "1", "--at", "1.1"], "not both"),
        (["--brief", "--html", "-"], "only one of"),
    ],
)
def test_what_is_not_there_gets_the_valid_range(tretten, flags, message):
    result = tretten("audit", DISPUTED, *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_hand_of_nonsense_is_cut_short_and_says_so(tretten, written):
    shown = tretten("audit", written(events_of("0 3S; end;" + "1 4H;" * 100))).stdout
    assert (shown.count("Verdict"), shown.count("Passes")) == (60, 5)
    assert "40 more are left out" in shown


def test_a_ruling_is_shown_and_settles_the_finding(tretten, written):
    ruling = {"type": "ruling", "of": 4, "decision": "taken_back", "by": "Ada", "reason": "oops"}
    path = written(events_of("0 3S; 2 5S", ruling, "1 4S"))
    result = tretten("audit", path)
    assert result.exit_code == 0
    assert "Move 1.2, by Ada (event 5): it is taken back (oops)" in result.stdout
    assert "The table ruled: it is taken back." in tretten("audit", path, "--brief").stdout
    (reported,) = tretten("audit", path, "--json").objects[0]["rulings"]
    assert (reported["of"], reported["move"], reported["decision"]) == (4, 2, "taken_back")


def test_a_command_is_read_as_meant_in_a_norwegian_game(tretten, written):
    events = events_of("0 3S; 1 KH; 0 QD", players=2)
    events[0]["meta"] = {"lang": "no"}
    tretten("import", written(events))
    (finding,) = tretten("audit", "test", "--json").objects[0]["findings"]
    (command,) = next(each["commands"] for each in finding["repairs"] if "K♦" in str(each))
    run_line(tretten, command)
    assert tretten("validate", "test").exit_code == 0


def test_claims_and_deals_get_commands_that_work(tretten, written):
    result = {"type": "hand_over", "left": [0, 13, 12, 13]}
    second = [{"type": "hand_over", "left": [0, 6, 11, 3]}, {"type": "deal", "dealer": 0}]
    games = [
        events_of(GOES_OUT, result),
        events_of("0 3S; 1 -; 0 won; 0 4S"),
        events_of(*second, "1 3S"),
        events_of("0 3S; 1 5H", hands=[HANDS[0].replace("5D", "5H"), *HANDS[1:]]),
    ]
    for number, events in enumerate(games):
        events[0]["id"] = f"game{number}"
        tretten("import", written(events))
        (finding,) = tretten("audit", f"game{number}", "--json").objects[0]["findings"]
        (command,) = finding["repairs"][0]["commands"]
        run_line(tretten, command)
        assert tretten("validate", f"game{number}").exit_code == 0, command


def test_brief_is_the_verdict_and_ends_with_the_fingerprint(tretten):
    lines = tretten("audit", DISPUTED, "--brief").stdout.splitlines()
    assert lines[1] == "Foul at 1.11: Cam's 5♠ does not beat Bjørn's 5♥: spades rank below hearts."
    assert lines[-1].endswith(" 54a7b6f818d2")


def test_brief_says_when_the_seal_is_broken(tretten, written):
    path = written(DISPUTED.read_text(encoding="utf-8").replace("are high", "are low"))
    assert "BROKEN" in tretten("audit", path, "--at", "1.1", "--brief").stdout.splitlines()[-1]


def test_brief_is_six_lines_whatever_the_names(tretten, written):
    events = hostile_events()
    events[0] |= {"id": "x" * 300, "players": [name.ljust(100, "w") for name in HOSTILE]}
    lines = tretten("audit", written(events), "--brief").stdout.splitlines()
    assert len(lines) <= 6 and max(map(len, lines)) <= 80 and "fingerprint" in lines[-1]


def test_a_suggestion_works_when_it_is_appended_to_the_log(tretten, written):
    events = events_of(TYPO, hands=HANDS)
    (finding,) = tretten("audit", written(events), "--json").objects[0]["findings"]
    assert finding["suggestions"][0]["events"] == [{"type": "play", "seat": 2, "cards": ["7D"]}]
    assert all(replay(game_of([*events, each])).ok for each in finding["suggestions"])


def test_a_file_is_to_be_edited_or_imported_and_a_sealed_one_only_imported(tretten, written):
    path = written(events_of(TYPO, hands=HANDS))
    shown = tretten("audit", path).stdout
    assert "(edit line 5)" in " ".join(shown.split()) and f"tretten import {path}" in shown
    tretten("import", path)
    assert "import" not in tretten("audit", "test").stdout
    sealed = tretten("audit", written(tretten("export", "test").stdout, "sealed.jsonl"))
    assert "edit line" not in flat(sealed) and "tretten import" in sealed.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="the commands are read as a POSIX shell would")
def test_a_command_survives_a_real_shell_and_hostile_names(tretten, written, tmp_path):
    db = tmp_path / "my $store.db"
    tretten("import", written(hostile_events()), "--db", db)
    shown = tretten("audit", "last", "--db", db).stdout
    command = next(line for line in shown.splitlines() if "tretten correct" in line)
    program = f'tretten() {{ {shlex.quote(sys.executable)} -m tretten_replay "$@"; }}'
    subprocess.run(["sh", "-c", f"{program}; {command}"], check=True, capture_output=True)
    assert tretten("validate", "last", "--db", db).exit_code == 0


@pytest.mark.skipif(sys.platform == "win32", reason="the commands are read as a POSIX shell would")
def test_the_commands_do_what_the_corrections_do(tretten, written, tmp_path):
    tried = 0
    for game in slipping.damaged_games(14, first=100):
        path = written(slipping.log_of(game.events))
        findings = tretten("audit", path, "--json").objects[0]["findings"]
        for repair in [each for f in findings[:2] for each in f["repairs"][:2] if each["commands"]]:
            db = tmp_path / f"{(tried := tried + 1)}.db"
            tretten("import", path, "--db", db)
            for command in repair["commands"]:
                run_line(tretten, command.replace("correct", f"correct --db {db}", 1))
            appended = slipping.log_of(game.events) + log_text(repair["corrections"])
            (expected,) = read_games(written(appended, "appended.jsonl"))
            (stored,) = read_games(game.id, db=db)
            assert slipping.moves_of(stored) == slipping.moves_of(expected), repair
            assert slipping.open_findings(stored) == repair["findings_left"]
    assert tried > 20


def test_on_windows_a_command_is_double_quoted_or_not_given():
    words = ("tretten", "correct", "a&b", "1.3", "Cam: 5D")
    assert command_line(*words, windows=True) == 'tretten correct "a&b" 1.3 "Cam: 5D"'
    assert command_line("tretten", "%PATH%", windows=True) is None


def test_hostile_names_stay_text(tretten, written):
    path = written(hostile_events())
    shown = tretten("audit", path).stdout + tretten("audit", path, "--brief").stdout
    assert "-x [/bold]" in shown and "\x1b" not in shown
    page = tretten("audit", path, "--html", "-").stdout
    assert "&lt;/script&gt;&lt;script&gt;alert(1)" in page and "<script>alert" not in page


def test_the_page_has_the_case_and_opens_at_the_move(tretten, tmp_path):
    result = tretten("audit", DISPUTED, "--at", "1.11", "--html", tmp_path / "case.html")
    page = (tmp_path / "case.html").read_text(encoding="utf-8")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Foul at 1.11" in page and '<a href="#1.11">' in page and '"at":[1,11]' in page


def test_any_damaged_hand_can_be_shown_in_every_way(tretten, written):
    schema = json.loads((ROOT / "schemas" / "audit.output.schema.json").read_bytes())
    validator = jsonschema.Draft202012Validator(schema)
    for number, game in enumerate(slipping.damaged_games(16, first=200)):
        path = written(slipping.log_of(game.events))
        for scope in ([], ["--at", f"1.{1 + number * 7 % replay(game).hands[0].moves}"]):
            shown = tretten("audit", path, *scope).stdout.splitlines()
            assert all(len(line) <= 80 for line in shown if " tretten " not in line)
            brief = tretten("audit", path, *scope, "--brief").stdout.splitlines()
            assert 3 <= len(brief) <= 6 and max(map(len, brief)) <= 80
            validator.validate(tretten("audit", path, *scope, "--json").objects[0])


FOUL_THEN_A_HAND = "0 3S; 1 5H; 2 4D; deal; 0 3S"  # the foul is event 5, and hand 2's play is 7


def ruling(of, decision):
    return {"type": "ruling", "of": of, "decision": decision}


@pytest.mark.parametrize(
    ("rulings", "said"),
    [
        ([ruling(7, "hand_void")], []),
        ([ruling(3, "hand_void")], ["the hand is void"]),
        ([ruling(7, "game_void")], ["the game is void"]),
        ([ruling(4, "stands")], []),
        ([ruling(5, "taken_back"), ruling(5, "stands")], ["it stands"]),
    ],
)
def test_brief_gives_only_the_rulings_in_force_on_its_case(tretten, written, rulings, said):
    lines = tretten("audit", written(events_of(FOUL_THEN_A_HAND, *rulings)), "--brief").stdout
    assert "Foul at 1.3" in lines
    ruled = [line for line in lines.splitlines() if line.startswith("The table ruled")]
    assert ruled == [f"The table ruled: {each}." for each in said]


def test_brief_keeps_a_ruling_on_a_result_from_a_finding_on_the_deal(tretten, written):
    events = events_of("0 3S; end", ruling(4, "stands"), hands=["3S", "3S", "", ""])
    text = tretten("audit", written(events), "--brief").stdout
    assert "Record error in hand 1" in text and "ruled" not in text


@pytest.mark.parametrize(("of", "said"), [(5, True), (6, False), (4, False)])
def test_brief_calls_a_move_corrected_only_if_it_was(tretten, written, of, said):
    note = {"type": "note", "of": 5, "text": "hm"}
    play = {"type": "play", "seat": of - 3, "cards": ["6H" if of == 4 else "4C"]}
    correction = {"type": "correction", "of": of, "events": [note if of == 6 else play]}
    path = written(events_of("0 3S; 1 5H; 2 4D", note, correction))
    assert ("was corrected" in tretten("audit", path, "--at", "1.3", "--brief").stdout) == said


def test_brief_on_one_hand_does_not_pass_its_count_off_as_the_games(tretten, written):
    path = written(events_of(FOUL_THEN_A_HAND, ruling(5, "stands"), ruling(7, "stands")))
    text = tretten("audit", path, "--hand", 2, "--brief").stdout
    assert "For hand 2, the record has 1 ruling." in text
