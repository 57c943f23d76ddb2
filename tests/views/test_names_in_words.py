"""Names that are plain in English, and need words of their own in another language."""

import pytest

from tests.english import english_in
from tretten_replay import check, translate
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.game.scoring.schemes import SCHEMES
from tretten_replay.views.recorder import played_for


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_scoring(pseudo, scheme):
    words = played_for(rulebook({"scoring": {"preset": scheme, "stake": 5}}))
    assert words.startswith(f"scoring: {scheme},")
    assert english_in(translate(words, pseudo)) == []


def test_only_pairs_in_a_row_are_called_so():
    chop, loose = check("334455", "2", "dem-la"), check("334477")
    assert all("three pairs" in each.message for each in (chop, loose))
    assert ["đôi thông" in translate(each.message, "vi") for each in (chop, loose)] == [True, False]
