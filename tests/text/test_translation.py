import gettext
from fractions import Fraction

import pytest

from tretten_replay import TrettenError, check, read_games, translate
from tretten_replay.game.amounts import figure
from tretten_replay.text.catalogues import catalogue_of
from tretten_replay.text.message import Layout, Message, capitalised
from tretten_replay.text.translation import said, said_throughout, speaking, translated
from tretten_replay.text.words import count_cards, date_in_figures, listed


@pytest.mark.parametrize(
    ("message", "norwegian", "vietnamese"),
    [
        (figure(Fraction(-25001, 2)), "-12\xa0500,5", "-12.500,5"),
        (Layout("{chance:.1%}", chance=0.495), "49,5\xa0%", "49,5%"),
        (date_in_figures("2026-03-14"), "14.03.2026", "14/03/2026"),
        (listed(["Åse", "1,000.5", "{Lan}"]), "Åse, 1,000.5 og {Lan}", "Åse, 1,000.5 và {Lan}"),
        (count_cards(1000), "1\xa0000 kort", "1.000 lá"),
    ],
)
def test_numbers_dates_and_lists_follow_the_language(message, norwegian, vietnamese):
    assert (translate(message, "no"), translate(message, "vi")) == (norwegian, vietnamese)


@pytest.mark.parametrize(("name", "owning"), [("Åse", "Åses"), ("Lars", "Lars'"), ("MAX", "MAX'")])
def test_norwegian_possessives(name, owning):
    assert translate(Message("{name}'s {cards}", name=name, cards="5♠"), "nb") == f"{owning} 5♠"


def test_the_capital_goes_to_what_comes_first_in_the_translation():
    class Backwards(gettext.NullTranslations):
        def gettext(self, message):
            return " ".join(reversed(message.split()))

    sentence = capitalised(Message("{a} beats {b}", a=Message("two"), b=Message("ace")))
    assert (sentence, translated(sentence, Backwards())) == ("Two beats ace", "Ace beats two")


def test_only_messages_are_said_and_only_meanwhile():
    data = {"code": "spades", "words": [Message("spades")], "points": 1.5}
    with speaking(catalogue_of("nb")):
        assert said_throughout(data) == {"code": "spades", "words": ["spar"], "points": 1.5}
    assert said(Message("spades")) == "spades"


def test_the_library_is_english_until_asked(monkeypatch):
    monkeypatch.setenv("TRETTEN_LOCALE", "nb")
    message = check("5S", "5H").message
    assert message == translate(message, "en") == "5♠ does not beat 5♥: spades rank below hearts"
    assert "hjerter" in translate(message, "nb")
    with pytest.raises(TrettenError) as refused:
        list(read_games("nowhere.txt"))
    assert "nowhere.txt" in translate(refused.value, "vi") != str(refused.value)
    with pytest.raises(TrettenError, match='locale must be en, nb or vi, not "de"'):
        translate(message, "de")
