"""Results and cards as they are said at the table."""

import pytest

from tretten_replay.formats.sheet.grammar import Seated, TwoReadingsError
from tretten_replay.formats.sheet.lines import parse_line
from tretten_replay.formats.vocabulary import language_of_locale
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.text.catalogues import catalogue_of
from tretten_replay.text.translation import translated

TABLE = Seated(("Lan", "Minh", "Ba", "Thanh Tư"), "vi", rulebook("southern"))
ORDER = "Order: Lan, Minh, Ba, Thanh Tư"


def meaning(text):
    return parse_line(text, TABLE)._replace(typed=None)


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("Lan nhất, Minh nhì, Ba ba, Thanh Tư bét", ORDER),
        ("lan nhat minh nhi ba ba thanh tu tu", ORDER),
        ("Nhất: Lan, nhì: Minh, ba: Ba, bét: Thanh Tư", ORDER),
        ("Kết quả: Thanh Tư về bét, Ba về ba, Minh về nhì và Lan về nhất.", ORDER),
        ("Lan først, Minh andre, Ba tredje, Thanh Tư sist", ORDER),
        ("Lan 1st, Minh second", "Order: Lan, Minh"),
        ("Lan nhất, Minh bét", "Order: Lan, ?, ?, Minh"),
        ("Lan nhất, Minh nhì, Ba nhì", "Order: Lan, Minh = Ba"),
        ("Còn lại: 0 4 13 2", "Result: 0 4 13 2"),
        ("Kort igjen: Lan 0, Minh 4", "Result: Lan 0, Minh 4"),
    ],
)
def test_a_result_is_read_as_it_is_said(spoken, written):
    assert meaning(spoken) == meaning(written)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Lan nhì, Minh ba", "need a winner"),
        ("Lan nhất, Mnh nhì", "did you mean Minh"),
        ("Lan nhất, Lan nhì", "twice"),
        ("Lan first, Minh sixth", "from 1 to 4"),
    ],
)
def test_places_that_cannot_be_are_refused_for_that(text, why):
    with pytest.raises(TrettenError, match=why):
        meaning(text)


@pytest.mark.parametrize("command", [["record"], ["import", "-"]])
def test_spoken_results_are_recorded(tretten, command):
    lines = "Players: Lan, Minh\nVán 1: Minh nhất, Lan bét\nVán 2\nCòn lại: 0 4\n"
    assert tretten(*command, input=lines).exit_code == 0
    sheet = tretten("export", "last", "--format", "sheet").stdout
    assert "Order: Minh, Lan\n\nHand 2\nResult: Lan 0, Minh 4" in sheet


@pytest.mark.parametrize(
    ("locale", "text", "cards"),
    [
        ("vi", "heo đỏ", ["2D", "2H"]),
        ("vi", "Lan con già đen", ["KS", "KC"]),
        ("nb", "rød 2", ["2D", "2H"]),
        ("nb", "Lan: svart toer", ["2S", "2C"]),
        ("nb", "svart konge", ["KS", "KC"]),
    ],
)
def test_a_colour_is_two_cards_and_the_error_says_how_to_type_each(locale, text, cards):
    table = TABLE._replace(lang=language_of_locale(locale))
    with pytest.raises(TwoReadingsError) as refused:
        parse_line(text, table)
    assert [line.cards[0] for line in refused.value.readings] == cards
    told = refused.value.message.arguments
    suits = (translated(told[each], catalogue_of(locale)) for each in ("one_suit", "other_suit"))
    assert [parse_line(f"{told['rank']} {suit}", table).cards[0] for suit in suits] == cards
