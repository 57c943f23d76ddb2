"""A clause that begins a sentence."""

import pickle
from gettext import NullTranslations

import pytest

from tretten_replay.text.message import Layout, Message, Plural, capitalised
from tretten_replay.text.translation import translated


class Norwegian(NullTranslations):
    def gettext(self, message):
        return {"the deal is {name}'s": "given er {name}s"}[message]


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        (Message("the deal is {name}'s", name="ada"), "The deal is ada's"),
        (Message("{name} passes", name="de Vries"), "de Vries passes"),
        (Layout("{clause}, {more}", clause=Message("a gap"), more=Message("out")), "A gap, out"),
        (Plural("one card", "{count} cards", 1), "One card"),
    ],
)
def test_our_own_words_get_a_capital_and_a_name_does_not(clause, expected):
    assert capitalised(clause) == expected


def test_it_is_translated_by_the_clauses_own_template():
    sentence = pickle.loads(pickle.dumps(capitalised(Message("the deal is {name}'s", name="ada"))))
    assert translated(sentence, Norwegian()) == "Given er adas"
