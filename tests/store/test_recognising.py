"""A game is stored once, though the id that is made up for it changes."""

import pytest

from tests.stores import moves_of
from tretten_replay.store import ledger

TABLE = "Players: Ada, Bo, Cy, Di"
RESULTS = "date,Ada,Bjron,Cam / 2026-01-01,0,3,4"


@pytest.fixture
def bring(tretten, tmp_path):
    def run(text, *flags):
        path = tmp_path / ("sheet.txt" if "Players:" in text else "sheet.csv")
        path.write_text(text.replace(" / ", "\n") + "\n", encoding="utf-8")
        result = tretten("import", path, *flags)
        return [each["outcome"] for each in result.objects] if "--json" in flags else result

    return run


def test_a_name_mended_in_the_store_and_in_the_sheet(store, bring):
    bring(RESULTS)
    store.merge_players("Bjron", "Bjørn")
    mended = RESULTS.replace("Bjron", "Bjørn")
    assert bring(mended, "--json") == ["unchanged"]
    assert bring(f"{mended} / 2026-01-01,2,0,4", "--json") == ["extended"]
    other = f"{mended} / 2026-01-01,2,0,5"
    assert "differs from the stored game" in bring(other).stderr
    assert bring(other, "--json", "--replace") == ["replaced"]
    assert bring(other, "--json") == ["unchanged"]
    assert [(game.hands, game.void) for game in store.games()] == [(2, True), (2, False)]


def test_a_date_mended_in_the_store_and_in_the_sheet(store, bring):
    bring(RESULTS)
    store.correct("last", "@1", "Date: 2026-01-02")
    assert bring(RESULTS.replace("01-01", "01-02"), "--json") == ["unchanged"]


def test_the_same_table_back_later_that_day_stays_another_game(store, bring):
    sheet = "date,Ada,Bjron,Cam / 2026-01-01,0,3,4 / 2026-01-02,0,3,4 / 2026-01-01,0,3,4"
    assert bring(sheet, "--json") == ["new"] * 3
    store.merge_players("Bjron", "Bjørn")
    assert bring(sheet.replace("Bjron", "Bjørn"), "--json") == ["unchanged"] * 3


def test_an_undated_first_hand_that_grows(store, bring):
    assert bring(f"{TABLE} / Ada 3S / 4", "--json") == ["new"]
    assert bring(f"{TABLE} / Ada 3S / 4 / 5 / 6", "--json") == ["extended"]
    assert bring(f"{TABLE} / Ada 3S / 4 / 5", "--json") == ["unchanged"]
    (only,) = store.ids()
    assert moves_of(store, only) == "0 3S; 1 4?; 2 5?; 3 6?"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (f"{TABLE} / Ada 3S / 4", f"{TABLE} / Ada 3S / 5"),
        (f"{TABLE} / Ada 3S / 4", "Players: Ada, Bo, Cy, Eve / Ada 3S / 4 / 5"),
        (f"{TABLE} / Ada 3S / 4", f"{TABLE} / Date: 2026-01-01 / Ada 3S / 4 / 5"),
        (f"Game: own / {TABLE} / Ada 3S / 4", f"{TABLE} / Ada 3S / 4 / 5"),
        (f"{TABLE} / Ada 3S / 4", f"Game: own / {TABLE} / Ada 3S / 4 / 5"),
        (f"{TABLE} / Hand", f"{TABLE} / Winner: Ada"),
    ],
)
def test_other_games_stay_apart(bring, first, second):
    assert bring(first, "--json") + bring(second, "--json") == ["new", "new"]


def test_columns_in_another_order_are_pointed_out(store, bring):
    bring(RESULTS)
    said = bring("date,Cam,Ada,Bjron / 2026-01-01,4,0,3").stdout
    old, new = store.ids()
    assert f"looks like the stored game {old}" in said and f"ruling {new} " in said
    assert "looks like" not in bring("date,Cam,Bjron,Ada / 2026-01-01,0,5,3").stdout


def test_unrelated_games_of_one_table_are_never_loaded(bring, monkeypatch):
    load, loaded = ledger.load, []
    monkeypatch.setattr(ledger, "load", lambda db, game: loaded.append(game) or load(db, game))
    for rank in "456789":
        assert bring(f"{TABLE} / Ada 3S / {rank}", "--json") == ["new"]
    assert loaded == []
