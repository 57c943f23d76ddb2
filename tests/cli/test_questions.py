"""`check` and `rules`."""

import pytest


@pytest.mark.parametrize(
    ("play", "legal", "status", "word"),
    [("7D", True, 0, "Yes."), ("7S", False, 1, "No."), ("7?", None, 0, "Undecided.")],
)
def test_check(tretten, play, legal, status, word):
    result = tretten("check", play, "--on", "7H")
    assert (result.exit_code, result.stdout.split()[0]) == (status, word)
    (answer,) = tretten("check", play, "--on", "7H", "--json").objects
    assert (answer["legal"], answer["cards"]) == (legal, [play])


@pytest.mark.parametrize("arguments", [["7X"], [""], ["7S", "--rules", "northern"]])
def test_check_refuses_what_it_cannot_read(tretten, arguments):
    result = tretten("check", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")


def test_rules_fit_the_screen_and_list_the_presets(tretten):
    text = tretten("rules", "southern").stdout
    assert max(map(len, text.splitlines())) <= 80
    assert "Four consecutive pairs may beat the table out of turn" in text
    assert "tien-len" in text


@pytest.mark.parametrize(
    ("rules", "count"), [("tretten", 7), ('{"after_pass": "locked_out"}', 6), ("tien-len", 0)]
)
def test_what_the_rule_sheet_leaves_open_is_marked(tretten, rules, count):
    (report,) = tretten("rules", rules, "--json").objects
    assert sum(rule["reading"] for rule in report["explanation"]) == count
