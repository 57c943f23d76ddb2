import json
from random import Random

import pytest

from tests.random_games import legal_game, worsened
from tests.stores import CLEAN_LOG, SEALED_LOG, meddle, moves_of, put, put_file
from tests.tables import CASES, events_of, game_of, log_text, needs_cases, scanned
from tretten_replay import read_games, replay
from tretten_replay.app.store import Store
from tretten_replay.formats.log.lines import log_lines
from tretten_replay.formats.log.seal import next_hash
from tretten_replay.game.rules.options import ALWAYS_WRITTEN, PRESETS
from tretten_replay.store.errors import RefusedError

OPENING = "0 3S; 1 4S; 2 5S"


def sealed_text(events):
    """Sealed by another writer: with spaces, its own order of fields, and no `seq`."""
    sealed, last_hash = [], ""
    for event in events:
        last_hash = next_hash(last_hash, event)
        sealed.append({"hash": last_hash} | event)
    return log_text(sealed)


def story_of(game):
    result = replay(game)
    hands = [
        (
            hand.outcome,
            hand.tricks,
            [(s.seat, getattr(s.event, "cards", ())) for s in hand.move_steps],
        )
        for hand in result.hands
    ]
    return hands, result.undecided, [(f.code, f.hand, f.move, f.seq) for f in result.findings]


@pytest.mark.parametrize(
    "data", [SEALED_LOG.read_bytes(), sealed_text(events_of(OPENING, "3 -; 0 -; 1 -")).encode()]
)
def test_a_sealed_log_comes_back_byte_for_byte(store, data):
    store.import_games(scanned(data))
    assert store.export("last") == (data, ())


def test_an_unsealed_log_is_written_completely(store):
    put(store, "0 3S; 1 -; 2 -; 3 -; 0 4S", rules="southern")
    events = [json.loads(line) for line in store.export("test").data.splitlines()]
    assert [event["seq"] for event in events] == list(range(1, 9))
    assert events[0]["rules"] == {"preset": "southern"} | {
        name: PRESETS["southern"][name] for name in ALWAYS_WRITTEN
    }
    assert (events[6]["type"], events[6]["derived"]) == ("trick_won", True)
    assert replay(scanned(store.export("test").data)[0]).ok


@pytest.mark.parametrize(
    "last",
    [
        {"type": "note", "text": "this one", "of": 7},
        {"type": "pass", "seat": 1, "seq": 8},
        {"type": "play", "seat": 1, "cards": ["3H"]},  # a finding, whose seq `validate` has shown
    ],
)
def test_a_seq_that_is_in_use_never_shifts(store, last):
    put(store, "0 3S; 1 -; 2 -; 3 -; 0 4S", last)
    assert store.load("test").events[6].cards == ("4S",)


@pytest.mark.parametrize("seed", range(30))
def test_completing_a_game_changes_nothing_that_happened(store, seed):
    random = Random(seed)
    events, _ = legal_game(random.choice(list(PRESETS)), 2 + seed % 4, seed, hands=2)
    shares = {what: random.choice([0, 0.5, 1]) for what in ("deal", "suits", "passes")}
    game = game_of(worsened(events, random, **shares))
    store.import_games([game])
    stored = store.load("test")
    assert story_of(stored) == story_of(game)
    assert [event.type for event in stored.events].count("hand_over") == 2
    assert [each.problems for each in store.verify()] == [()]


def test_claims_that_are_written_are_not_derived_again(store):
    put(store, "0 3S; 1 -; 2 -; 3 -; 2 -; 0 won; 0 4S")
    assert not any(event.derived for event in store.load("test").events)


def test_a_wrong_seq_stays_a_finding(store):
    put(store, "0 3S", {"type": "pass", "seat": 1, "seq": 9})
    assert store.note("test", "a page is missing").seq == 10
    assert [finding.code for finding in replay(store.load("test")).findings] == ["bad_sequence"]
    assert [each.problems for each in store.verify()] == [()]


@pytest.mark.parametrize("as_text", [log_text, sealed_text])
def test_rules_given_for_a_log_without_any_are_kept(store, tmp_path, as_text):
    events = events_of(OPENING)
    del events[0]["rules"]
    (tmp_path / "bare.jsonl").write_text(as_text(events), encoding="utf-8")
    for outcome in ("new", "unchanged"):
        (done,) = store.import_games(read_games(tmp_path / "bare.jsonl", rules="southern"))
        assert (done.outcome, store.load("test").rules.preset) == (outcome, "southern")


def test_the_same_game_again_changes_nothing(store):
    put(store, "0 3S 3H; 1 4S 4H")
    before = store.path.read_bytes()
    retyped = {"type": "play", "seat": 0, "cards": ["3H", "3S"], "typed": "33", "by": "Cam"}
    assert put(store, retyped, "1 4S 4H").outcome == put(store, retyped).outcome == "unchanged"
    assert store.path.read_bytes() == before


def test_a_longer_game_appends_the_rest_after_amendments_made_in_the_store(store):
    put(store, OPENING)
    store.correct("test", "1.2", "4H")
    store.note("test", "in the store alone")
    longer = (OPENING, "3 9S", {"type": "ruling", "of": 6, "decision": "taken_back"}, "3 6S; deal")
    done = put(store, *longer)
    assert (done.outcome, done.hands, done.new_players) == ("extended", 1, ())
    assert moves_of(store) == "0 3S; 1 4H; 2 5S; 3 9S!; 3 6S"
    assert put(store, *longer).outcome == "unchanged"


def test_a_typo_mended_in_the_store_and_in_the_file_is_no_difference(store):
    put(store, OPENING)
    store.correct("test", "1.2", "4H")
    assert put(store, "0 3S; 1 4H; 2 5S; 3 6S").outcome == "extended"
    assert moves_of(store) == "0 3S; 1 4H; 2 5S; 3 6S"


def test_a_longer_sealed_game_keeps_its_own_seal(store):
    lines = SEALED_LOG.read_bytes().splitlines(keepends=True)
    for count, outcome in ((9, "new"), (17, "extended"), (12, "unchanged")):
        assert store.import_games(scanned(b"".join(lines[:count])))[0].outcome == outcome
    assert store.export("last").data == b"".join(lines)


def test_sealed_games_that_have_parted_are_joined_under_the_stored_seal(store):
    store.import_games(scanned(sealed_text(events_of(OPENING))))
    store.note("test", "here")
    (done,) = store.import_games(scanned(sealed_text(events_of(OPENING, "3 6S"))))
    assert (done.outcome, done.resealed) == ("extended", True)
    assert moves_of(store) == "0 3S; 1 4S; 2 5S; 3 6S"


def test_a_log_that_has_grown_by_a_correction(store):
    put(store, "0 3S; 1 -; 2 -; 3 -; 0 4S")  # stored with a derived trick_won
    mend = {"type": "correction", "of": 7, "events": [{"type": "play", "seat": 0, "cards": ["5S"]}]}
    outcomes = [put(store, "0 3S; 1 -; 2 -; 3 -; 0 4S", mend).outcome for _ in range(2)]
    assert (outcomes, moves_of(store)) == (["extended", "unchanged"], "0 3S; 1 -; 2 -; 3 -; 0 5S")


@pytest.mark.parametrize(
    ("other", "difference"),
    [
        (
            events_of("0 3S; 1 4H"),
            ":4: .*hand 1 the store has `Bjørn: 4♠`, and this has `Bjørn: 4♥`",
        ),
        (
            events_of(OPENING, rules="southern"),
            ":1: .*the rules `tretten`, and this has `southern`",
        ),
        (events_of(OPENING, players=3), ":1: .*the players `Ada, Bjørn, Cam, Đông`"),
        (events_of(OPENING, dealer=1), ":2: .*this has `a deal by Bjørn`"),
        (events_of(OPENING, {"type": "gap", "seq": 9}), ":6: .*wrong seq"),
    ],
)
def test_a_game_that_differs_is_refused_with_the_first_difference(store, other, difference):
    put(store, OPENING)
    before = store.export("test")
    with pytest.raises(RefusedError, match=difference):
        store.import_games([game_of(other)])
    assert store.export("test") == before


def test_a_result_or_a_note_in_another_form_is_no_difference(store):
    def result(**claim):
        return {"type": "hand_over", **claim}

    note = {"type": "note", "text": "close"}
    put(store, result(left=[4, 0, 7, 2]), note, "deal", result(order=[0]))
    again = (note, result(order=[1]), result(left=[4, 0, 7, 2]), "deal")
    assert put(store, *again, result(order=[0]), result(order=[0])).outcome == "unchanged"
    with pytest.raises(RefusedError, match="hand 2 the store has `Order: Ada`"):
        put(store, *again, result(order=[2]))
    assert put(store, *again, result(order=[0]), note).outcome == "extended"


def test_the_end_of_an_unfinished_hand_is_appended(store):
    put(store, OPENING)
    assert [put(store, OPENING, "end").outcome for _ in range(2)] == ["extended", "unchanged"]


def test_a_ruling_that_was_taken_out_of_the_file_is_a_difference(store):
    put(store, OPENING, {"type": "ruling", "of": 2, "decision": "hand_void"}, "deal")
    with pytest.raises(RefusedError, match="the store has `the ruling hand void"):
        put(store, OPENING, "deal")


def test_replacing_voids_the_stored_game_and_is_safe_to_repeat(store):
    def imported(script, replace):
        (done,) = store.import_games([game_of(events_of(script))], replace=replace)
        return done.game, done.outcome

    put(store, OPENING)
    assert imported("0 3S; 1 9S", replace=True) == ("test-v2", "replaced")
    assert imported("0 3S; 1 9S", replace=True) == ("test-v2", "unchanged")
    assert imported("0 3S; 1 9S; 2 -", replace=False) == ("test-v2", "extended")
    assert imported(OPENING, replace=False) == ("test", "unchanged")
    assert imported("0 3S; 1 9S", replace=True) == ("test-v2", "unchanged")
    assert imported("0 3S; 1 8S", replace=True) == ("test-v3", "replaced")
    assert [game.void for game in store.games()] == [True, True, False]
    assert all(each.ok for each in store.verify())


def test_a_game_that_lost_its_end_is_left_behind_by_moving_to_a_new_store(store, tmp_path):
    put_file(store, SEALED_LOG)
    put_file(store, CLEAN_LOG)
    meddle(store.path, "DELETE FROM events WHERE game = 'format-1' AND number > 9")
    with pytest.raises(RefusedError, match="changed from outside"):
        store.import_games(read_games(SEALED_LOG), replace=True)
    with Store(tmp_path / "new.db") as new:
        new.import_games(read_games(store.path), on_error=lambda _: None)
        assert new.ids() == ["clean"]


def test_an_edited_game_is_restored_beside_itself(store):
    put_file(store, SEALED_LOG)
    meddle(store.path, "UPDATE events SET line = replace(line, 'KS', 'AS')")
    with pytest.raises(RefusedError, match="changed from outside"):
        put_file(store, SEALED_LOG)
    (done,) = store.import_games(read_games(SEALED_LOG), replace=True)
    assert story_of(store.load(done.game)) == story_of(next(read_games(SEALED_LOG)))
    assert [each.ok for each in store.verify()] == [False, True]


def test_a_broken_seal_is_never_resealed_silently(store):
    edited = scanned(SEALED_LOG.read_bytes().replace(b'"KS"', b'"AS"'))
    with pytest.raises(RefusedError, match=r"test\.jsonl:9: the seal .* is broken"):
        store.import_games(edited)
    assert store.ids() == []
    for outcome in ("new", "unchanged"):
        (done,) = store.import_games(edited, reseal=True)
        assert (done.outcome, done.resealed) == (outcome, True)
    assert "(f1832b3a22c2) was broken at event 9" in store.load("last").events[-1].text


def test_a_game_that_cannot_be_stored_leaves_nothing_and_stops_no_other(store):
    grows_too_long = {"type": "note", "text": "x", "typed": "x" * 65_480}
    games = [game_of(events_of(OPENING, grows_too_long)), *read_games(CLEAN_LOG)]
    refusals = []
    store.import_games(games, on_error=refusals.append)
    assert (store.ids(), "64 KiB" in str(*refusals)) == (["clean"], True)


def test_new_players_are_named_once(store):
    assert put_file(store, SEALED_LOG)[0].new_players == ("Ada", "Bjørn", "Cam")
    assert put(store, OPENING).new_players == ("Đông",)


@pytest.mark.parametrize(("form", "name"), [("sheet", "out.txt"), ("csv", "out.csv")])
def test_an_export_reads_back_with_the_same_moves(store, tmp_path, form, name):
    put_file(store, CLEAN_LOG)
    exported = store.export("clean", form)
    (tmp_path / name).write_bytes(exported.data)
    assert "the seal" in exported.lost
    with Store(tmp_path / "other.db") as other:
        put_file(other, tmp_path / name)
        assert story_of(other.load("last")) == story_of(store.load("clean"))
    assert [done.outcome for done in put_file(store, tmp_path / name)] == ["unchanged"]


def test_a_game_stores_the_same_whether_or_not_it_was_sealed_first(store):
    (game,) = read_games(CLEAN_LOG)
    put_file(store, CLEAN_LOG)
    assert store.load("clean").written == list(log_lines(game.events, sealed=True))


@needs_cases
def test_a_year_of_results_imports_once(store):
    for hands in (1104, 0):
        done = put_file(store, CASES / "results" / "cards-left-2013.csv")
        assert sum(each.hands for each in done) == hands
    assert len(list(store.summaries())) == 1104
