import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tretten_replay.formats.notation import AmbiguousCardsError, is_pass, parse_cards, parse_holding
from tretten_replay.game.cards import DECK, RANK_OF, spell
from tretten_replay.game.errors import NotationError
from tretten_replay.game.rules.rulebook import rulebook

RULES = rulebook()
EVERYWHERE = {
    "10H": "10H|TH|h10|10♥|♥10|10♡|10♥\ufe0f|10♥\ufe0e|10 h|ten of hearts|１０Ｈ|hjerter 10|10 cơ",
    "10H 7?": "10H 7?|10h, 7|10h and 7.",
    "QH": "queen of hearts|hjerter dame|Hjerter Dronning|đầm cơ|dam co",
    "7S 7D": "7S 7D|7♠7♦|spader 7 diamanter 7|7 bích 7 rô|spar-7, ruter-7",
    "7?": "7|7?|seven",
    "7? 7?": "77|7-7|7, 7",
    "2? 2?": "22|2-2|heo heo",
    "3? 4? 5?": "345|3-4-5|3-5|3 – 5|3,4,5",
    "3? 4? 5? 6? 7?": "3-7|34567",
    "3S 4? 5H": "3s-5h",
    "3? 5? 7?": "3-5-7",
    "J? Q? K?": "JQK|j-k|bồi đầm già|knekt dame konge",
    "9? 10? J?": "910J|9TJ",
    "10? 10?": "1010|10-10",
    "2? 10?": "210",
    "3? 3? 4? 4? 5? 5?": "334455|33-44-55",
    "3S 4?": "3s 4|3 s, 4",
    "JC": "kløver knekt|klover knekt|klubber J|bồi chuồn|J tép",
    "AS": "spar ess|xì bích|as|ace of spades",
    "KD": "ruter konge|già rô|K♦",
}
BY_LANGUAGE = {
    ("en", "3S 3H 3D"): "3s3h3d",
    ("en", "KD"): "KD|dk",
    ("vi", "KD"): "KD",
    ("en", "K? 7?"): "K7",
    ("en", "JH"): "hj",
    ("no", "QC"): "KD|DK|kl D",
    ("no", "7C"): "K7|7K|K 7|kl7",
    ("no", "K? K?"): "KK|K K",
    ("no", "Q? K? A?"): "DKE|d k e",
    ("no", "KS KC"): "KS KK|SK KK",
    ("no", "QC KC AC"): "DK KK EK",
    ("no", "7H"): "hj 7|hj7|H7",
    ("no", "10H JH QH"): "H10 HJ HD",
    ("no", "JD"): "ru kn|Rkn|RJ",
    ("no", "KD"): "RK|KR",
    ("no", "QD"): "QD|RD",
    ("no", "10? J? Q?"): "10JD",
    ("no", "3? 5? K?"): "3 5 K",
}
CASES = [
    (text, lang, cards)
    for cards, texts in EVERYWHERE.items()
    for text in texts.split("|")
    for lang in ("en", "no", "vi")
] + [(text, *key) for key, texts in BY_LANGUAGE.items() for text in texts.split("|")]


def test_spellings():
    def read(text, lang):
        forms = (text, text.upper(), f"  {text.lower()} ", unicodedata.normalize("NFD", text))
        return {" ".join(parse_cards(form, lang, RULES)) for form in forms}

    assert [(text, lang) for text, lang, cards in CASES if read(text, lang) != {cards}] == []


def test_norwegian_letters_go_by_what_the_rules_call_a_combination():
    assert parse_cards("KE2", "no", RULES) == ("K?", "A?", "2?")
    assert parse_cards("KE2", "no", rulebook("tien-len")) == ("AC", "2?")


@given(st.lists(st.sampled_from(list(RANK_OF)), max_size=17), st.sampled_from(["en", "no", "vi"]))
def test_symbols_read_back_in_every_language(cards, lang):
    assert parse_cards(spell(*cards), lang, RULES) == tuple(cards)
    assert parse_holding(spell(*cards), lang, RULES) == tuple(cards)


def test_the_logs_spellings_hold_in_norwegian_but_for_kd():
    assert [card for card in DECK if parse_cards(card, "no", RULES) != (card,)] == ["KD"]


@pytest.mark.parametrize(
    ("parse", "text", "lang", "readings"),
    [
        (parse_cards, "3s4", "en", ["3♠ 4?", "3? 4♠"]),
        (parse_cards, "3 spar 4", "en", ["3♠ 4?", "3? 4♠"]),
        (parse_cards, "33-55", "en", ["3? 3? 5? 5?", "3? 3? 4? 4? 5? 5?"]),
        (parse_cards, "A-5", "en", ["A? K? Q?", "A? 2? 3? 4? 5?"]),
        (parse_holding, "3s-5h", "en", ["3♠ 4? 5♥", "3♠ 5♥"]),
        (parse_holding, "5 K", "no", ["5♣", "5? K?"]),
        (parse_holding, "35K", "no", ["3? 5♣", "3? 5? K?"]),
    ],
)
def test_two_readings_are_refused_with_both(parse, text, lang, readings):
    with pytest.raises(AmbiguousCardsError) as refusal:
        parse(text, lang, RULES)
    assert all(reading in str(refusal.value) for reading in readings)


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("11", "the ranks are 3 to 10"),
        ("1o", "the ranks are 3 to 10"),
        ("7R", "--lang no"),
        ("quen", 'did you mean "queen"'),
        ("hearts", "a suit with no rank"),
        ("7 pass", "a pass stands by itself"),
        ("7-", "is not a card"),
        (".", "is not a card"),
        ("7" * 501, "limit of 500"),
    ],
)
def test_what_is_no_card_gets_the_likely_fix(text, fix):
    with pytest.raises(NotationError, match=fix):
        parse_cards(text, "en", RULES)


def test_passes():
    assert all(map(is_pass, ["pass", "P", " - ", "–", "Skip", "knock", "pas", "bỏ", "Bo  luot."]))
    assert not any(map(is_pass, ["", "7", "--", "pass 7", "past"]))


@pytest.mark.parametrize("parse", [parse_cards, parse_holding])
@pytest.mark.parametrize(
    ("lang", "texts"),
    [
        ("en", "Kings|Aces|jacks|2 queens|tens|twos|three 4|heos|7H kings"),
        ("no", "damer|konger|esser|knekter|Aces|tress|7er|10-ere|3 rutere"),
        ("no", "seks|spar tre|åtte|ruter åtte|treer|seksere|åttere|ett ess"),
        ("vi", "at|Kings"),
    ],
)
def test_plurals_and_number_words_are_not_cut_into_cards(parse, lang, texts):
    for text in texts.split("|"):
        with pytest.raises(NotationError, match=r"is not a card: write (each|A or)"):
            parse(text, lang, RULES)


def test_whole_words_may_be_run_together():
    assert parse_cards("spardame hjerteress ruterK", "no", RULES) == ("QS", "AH", "KD")
