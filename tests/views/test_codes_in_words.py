"""A code that is an English word is not left alone in a sentence of another language."""

import pytest

from tests.english import english_in
from tretten_replay import translate
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.game.scoring.schemes import SCHEMES
from tretten_replay.views.recorder import played_for


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_scoring(pseudo, scheme):
    words = played_for(rulebook({"scoring": {"preset": scheme, "stake": 5}}))
    assert words.startswith(f"scoring: {scheme},")
    assert english_in(translate(words, pseudo)) == []
