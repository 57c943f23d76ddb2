"""An evening with every command, in English and in the pseudo-locale."""

import json
import re
import shlex
import shutil

import pytest
from click.testing import CliRunner

from scripts.catalogues import PSEUDO
from tests.english import english_in
from tests.stores import query
from tests.tables import FIXTURES
from tretten_replay.analysis.search import SHAPE_WORDS
from tretten_replay.app.recording import recording
from tretten_replay.cli.main import COMMANDS, main
from tretten_replay.game.rules.options import PRESETS
from tretten_replay.store import writing
from tretten_replay.text.catalogues import locales
from tretten_replay.web.server import Server

HEAD = "Date: 2026-03-14\nPlayers: Ada, Bjørn, Cam, Đông\n"
MOVES = """Dealer: Đông
Ada has: 3S 3H 9D
Ada: 3S 3H
Cam: 7H 7D
Đông: 5H 5C  # ¡¡
Ada: 7S 7?
...
Bjørn: KS
Bjørn shows: 4D
Result: 0 4 7 2
Hand 2
Ada: 4S
Bjørn: 4S
"""
POINTS = """Game: p
Date: 2026-02-17
Players: Ada, Bjørn, Cam, Đông
Rules: mien-nam
Stake: 2.5 đ
Order: Ada, Cam, Bjørn, Đông
Cam chops Bjørn: 2
Bjørn caught with: black 2
Order: Cam, Ada, Bjørn
Frozen: Đông
Instant win: Ada
"""
FILES = {
    "m.txt": f"Game: m\n{HEAD}{MOVES}",
    "m2.txt": f"Game: m\n{HEAD}{MOVES.replace('7H 7D', '8H 8D')}",
    "p.txt": POINTS,
    "x.txt": f"{HEAD}Ada: 1X\nRules: 9\n",
    "g.csv": "Ada,Bjørn,Cam,Đông\n3,2,1,0\n0,3,2,1\n3,0,1,2\n",
    "j.jsonl": '{"type":"game_started","format":1,"id":"j","players":[1]}\n',
    "r.toml": 'preset = "southern"\nfinish_on_two = false\n',
}
# Each with its exit status, so that none is quietly an error of another kind.
EVENING = """
0 list
0 stats
0 search
0 verify
0 validate p.txt
1 validate m.txt p.txt clean.jsonl
1 validate m.txt broken.jsonl --json
2 validate x.txt g.csv j.jsonl 0.txt 0
2 validate m.txt --game 0
2 validate m.txt --rules 0
0 replay m.txt
0 replay p.txt
0 replay broken.jsonl --at 1.30 --as Ada
0 replay m.txt --at 1.3 --json
0 replay m.txt --html 1.html
2 replay m.txt --at 9.9
2 replay m.txt --as Ø
2 replay m.txt --html m.txt/1
0 check 8S --on 7S
1 check 7S 7D --on 8S --json
2 check 33-55
0 rules
0 rules r.toml
0 rules mien-nam --json
1 audit m.txt
1 audit m.txt --json
1 audit m.txt --brief
1 audit broken.jsonl --brief
0 audit clean.jsonl --at 1.5
0 score m.txt
0 score p.txt
0 score p.txt --hand 1
0 score p.txt --hand 1 --json
0 score m.txt p.txt --brief --scoring points --stake 1000
0 score p.txt --csv
0 score p.txt --since 2030
2 score p.txt --scoring 0
2 score p.txt --until 0
0 import m.txt p.txt --dry-run
0 import m.txt p.txt clean.jsonl
0 import p.txt --json
2 import m2.txt broken.jsonl
0 import g.csv --numbers points
0 record --id r --players Ada,Cam
0 correct m 1.4 'Đông: 8S 8C' --by Ada --reason ¡¡
0 correct m 2.2 --delete
0 correct p 1 'Order: Cam, Ada, Bjørn, Đông' --json
2 correct p 3 'Instant win: Ada'
2 correct m 9.9 3S
0 note m ¡¡ --at 1.1
0 ruling m 1.5 taken_back
0 ruling p 2 hand_void --json
2 ruling m 1.1 0
0 audit m --hand 1
0 replay m
0 players
2 players rename Ada Cam
0 players rename Cam Ø
0 delete p
0 list --all
0 list --json
0 restore p
2 restore p
0 verify
0 verify m --json
1 verify broken.jsonl
1 verify m --fingerprint 000000000000
0 backup 1.db
2 backup 0/1.db
0 export -o 1.jsonl
0 export m -o 1.txt
0 stats
0 stats --player Ada --since 2026-03
0 stats --json
0 stats --csv
0 search --player Ada --shape pair
0 search m.txt --finding any
0 search m.txt --cards 7 --json
0 search p.txt
0 solve clean.jsonl --at 1.30
0 solve clean.jsonl --at 1.1 --nodes 1
0 solve clean.jsonl --at 1.30 --json
2 solve m.txt --at 1.1
0 analyse clean.jsonl --samples 16 --player Ada
0 analyse clean.jsonl --samples 8 --player Ada --json
0 analyse p.txt
0 analyse clean.jsonl --samples 40 --player Ada --goal place
0 analyse m.txt --samples 1
0 advise clean.jsonl --at 1.32 --samples 40
0 advise --cards '4 9 9 2' --on K --left 5,9,2 --rules mien-nam --samples 40
0 advise --cards 4,2H --on K --left 0,1 --rules mien-nam --samples 40 --json
2 advise --cards 4S,4S
2 advise m.txt --at 1.1
2 advise
0 simulate --seed 1
0 serve --port 0
2 serve --host ''
2 --locale {locale}
2 0
2 validate
2 audit m --hand x
2 audit m --hand 1 --at 1.1
2 audit m --han 1
2 audit m --bref
2 audit m --brief=1
2 audit m 1 2
2 check 3 --lang 0
2 note m ¡¡ --at
2 simulate --players 9
2 solve m
"""
# What is typed as it is in any language: names, codes, `option=value`, files and commands to copy.
NAMES = (
    "Ada",
    "Bjørn",
    "Cam",
    "Đông",
    "clean",
    "hytta",
    *PRESETS,
    "cards-left",
    "places",
    "points",
)
TYPED = re.compile(
    r"\btretten [a-z]+ .*|http\S+|\S*\.(txt|csv|jsonl|html|toml|db)\b|\w+_[\w=]+|\[[a-z|]+\]"
    r"|\b(game-)?[0-9a-f]{10,}\b|\b(10|[2-9JQKA])[SHCD]\b"
)
ALSO_KEPT = {
    "validate": ("--numbers cards", "--numbers penalties", '"players"'),
    "score": ("count-cards", "big-two"),
    "ruling": ("stands",),
    "analyse": ("shows",),
    "advise": ("shows",),
    "check": ("'en', 'no', 'vi'",),
}
SENTENCES = {"message", "text", "reason", "notes", "problems", "was", "now"}  # fields of JSON


def run(*arguments, typed=None):
    return CliRunner().invoke(
        main, arguments, input=typed, catch_exceptions=False, prog_name="tretten"
    )


def english_left(text, *kept):
    return english_in(TYPED.sub("", text), *NAMES, *kept)


def evening_in(locale, folder):
    """The result of each command, and then all that the store holds."""
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    shutil.copy(FIXTURES / "clean.jsonl", folder)
    log = (FIXTURES / "disputed.jsonl").read_text(encoding="utf-8")
    broken = log.replace('"seq":5,', '"seq":5,"by":"Ada",')
    (folder / "broken.jsonl").write_text(broken, encoding="utf-8")
    results, surprises = {}, []
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("TRETTEN_DB", "0.db")
        patch.setenv("TRETTEN_LOCALE", locale)
        for module in (writing, recording):
            patch.setattr(module, "now", lambda *_: "2026-03-14T21:00:00+01:00")
        patch.setattr(Server, "take_over", lambda server, _listener: server.on_ready())
        for number, line in enumerate(EVENING.format(locale=locale).strip().splitlines()):
            status, *words = shlex.split(line)
            result = run(*words, typed="Ada: 5S\nCam: 4S\nResult: 0 3\n")
            results[number, *words] = result
            surprises += [(line, result.output)] * (result.exit_code != int(status))
    assert surprises == []
    tables = query(folder / "0.db", "SELECT name FROM sqlite_master WHERE type = 'table'")
    return results, {name: query(folder / "0.db", f"SELECT * FROM {name}") for (name,) in tables}


@pytest.fixture(scope="module")
def evenings(tmp_path_factory, pseudo_folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRETTEN_CATALOGUES", str(pseudo_folder))
        return [evening_in(each, tmp_path_factory.mktemp(each)) for each in ("en", PSEUDO)]


def test_the_evening_has_every_command():
    assert {line.split()[1] for line in EVENING.splitlines() if line[:1] == "0"} >= set(COMMANDS)


def for_a_program(words):
    return bool({"--json", "--csv", "simulate"} & set(words))


def test_no_english_is_left(evenings):
    left = {
        words: lines
        for words, result in evenings[1][0].items()
        if (
            lines := english_left(
                result.stderr if for_a_program(words) else result.output,
                *ALSO_KEPT.get(words[1], ()),
            )
        )
    }
    assert left == {}


def leaves(data, field=""):
    if isinstance(data, dict):
        return [leaf for key, each in data.items() for leaf in leaves(each, f"{field}.{key}")]
    if isinstance(data, list):
        return [leaf for each in data for leaf in leaves(each, field)]
    return [(field, data)]


def is_sentence(field):
    """The events that an audit suggests are there to be stored, so their reasons stay."""
    *above, name = field.split(".")
    return name in SENTENCES and not {"suggestions", "corrections"} & set(above)


def test_for_a_program_only_the_sentences_change(evenings):
    (english, _), (pseudo, _) = evenings
    sentences = []
    for (words, plain), result in zip(english.items(), pseudo.values(), strict=True):
        if "--json" in words:
            ours, theirs = (
                leaves([*map(json.loads, r.stdout.splitlines())]) for r in (plain, result)
            )
            assert [leaf for leaf in ours if not is_sentence(leaf[0])] == [
                leaf for leaf in theirs if not is_sentence(leaf[0])
            ]
            sentences += [text for field, text in theirs if text and is_sentence(field)]
        elif for_a_program(words):
            assert plain.stdout_bytes == result.stdout_bytes
    assert sentences and english_left("\n".join(sentences)) == []


def test_what_is_stored_and_sealed_is_the_same(evenings):
    (_, english), (_, pseudo) = evenings
    assert english["events"] and english == pseudo


def test_the_commands_to_copy_are_the_same(evenings):
    english, pseudo = (
        [found for r in results.values() for found in re.findall(r"  (tretten .*)", r.output)]
        for results, _ in evenings
    )
    assert {command.split()[1] for command in english} >= {"correct", "restore", "players"}
    assert english == pseudo


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_no_english_is_left_in_help(command, pseudo):
    kept = {
        "": COMMANDS,
        "players": ("merge", "rename"),
        "ruling": ("stands",),
        "search": SHAPE_WORDS,
        "simulate": ("policy",),
    }
    shown = run(*command.split(), "--help", "--locale", pseudo).stdout
    assert "--locale" in shown
    names = r"\w+_\w+|\[[a-z|]+\]|\(tretten,[a-z,\s-]+\)"  # codes, choices and presets
    assert english_in(re.sub(names, "", shown), *kept.get(command, ())) == []


@pytest.mark.parametrize("locale", locales())
def test_help_fits_80_columns(locale):
    pages = [run(*command.split(), "-h", "--locale", locale).stdout for command in ("", *COMMANDS)]
    assert [line for page in pages for line in page.splitlines() if len(line) > 80] == []
