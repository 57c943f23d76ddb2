import pytest

from tests.sheets import outcomes, problems, sheet_game, story
from tretten_replay.formats.notation import AmbiguousCardsError, parse_cards, parse_holding
from tretten_replay.formats.vocabulary import LANGUAGES
from tretten_replay.game.errors import NotationError
from tretten_replay.game.names import unaccented
from tretten_replay.game.rules.rulebook import rulebook

RULES = rulebook()
SPELLINGS = {
    "7 7": "đôi 7|Đôi bảy|đôi7|par i 7|par 7|et par i sjuere|par i 7-ere|to 7ere|pair of 7s"
    "|a pair of sevens|pair 7's|two 7s|đôi 7 7",
    "7 7H": "đôi 7 cơ|pair 7h|par i hjerter 7",
    "7S 7H": "pair 7s 7h",
    "2D 2H": "đôi heo đỏ|pair of red 2s|par i røde toere",
    "2 2": "đôi hai|par i to|two twos",
    "Q Q Q": "sám Q|sám cô đầm|ba con Q|tress i damer|tre damer|three of a kind, queens|trip Qs",
    "K K K K": "tứ quý K|tứ quý già|fire like K|fire konger|quad kings|four Ks",
    "A A": "đôi át|par i ess|pair of aces",
    "3S": "con ba bích|single 3s|Ba bích",
    "AS": "át bích|ách bích",
    "9C 10H JD": "chín tép, mười cơ, bồi rô",
    "3S 3H": "ba bích ba cơ|đôi ba bích ba cơ",
    "5 5 5H": "ba 5 cơ|ba năm cơ",
    "3 4 5 6 7": "sảnh 3 7|sảnh 3-7|sảnh 34567|sảnh từ ba đến bảy|straight 3 to 7|run 3 4 5 6 7"
    "|rekke fra 3 til 7",
    "10 J Q K AH": "sảnh 10 xì cơ|straight 10-AH",
    "4 4 5 5 6 6": "ba đôi thông 4|3 đôi thông 456|đôi thông 4 6|ba đôi thông tới 6|tre par fra 4"
    "|three pairs 4-6|run of pairs 4s to 6s|ba đôi thông 445566",
    "J J Q Q K K A A": "bốn đôi thông J-A|4 đôi thông xì",
}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("cards", "texts"), SPELLINGS.items())
def test_combinations_by_name(lang, cards, texts):
    expected = tuple(card if card[-1] in "SCDH" else f"{card}?" for card in cards.split())
    for text in texts.split("|"):
        assert parse_cards(text, lang, RULES) == expected, text
        assert parse_cards(unaccented(text), lang, RULES) == expected, text


@pytest.mark.parametrize("lang", LANGUAGES)
def test_an_ace_with_its_accent_is_never_an_ace_and_a_ten(lang):
    assert parse_cards("Át", lang, RULES) == parse_cards("a\u0301t", lang, RULES) == ("A?",)
    assert parse_holding("át át 5", lang, RULES) == ("A?", "A?", "5?")


UNFIT = (
    "đôi 7 8|đôi 7 7 7|sảnh 3|sảnh 3 4|sảnh 3 5 7|sảnh A 5|đôi thông 4|ba đôi thông 4 7"
    "|ba đôi thông tới 4|sám 7 đỏ|pair of red|sảnh tới|pair of x"
)


@pytest.mark.parametrize("text", UNFIT.split("|"))
def test_a_name_that_its_cards_do_not_fit(text):
    with pytest.raises(NotationError, match="is not a combination that is clear"):
        parse_cards(text, "en", RULES)


def test_one_rank_may_be_either_end_of_a_run():
    with pytest.raises(AmbiguousCardsError, match=r"7\? 7\? 8\? 8\? 9\? 9\? or 5\? 5\?"):
        parse_cards("ba đôi thông 7", "vi", RULES)


def test_two_7s_in_a_hand_may_be_two_cards():
    with pytest.raises(NotationError):
        parse_holding("two 7s", "en", RULES)


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("Ba 7", "Ba 7?"), ("Đôi 7", "Đôi 7?"), ("doi 7", "Đôi 7?"), ("Par 7", "Par 7?"),
        ("Tú 7", "Tú 7?"), ("Ba đôi 7", "Ba 7? 7?"), ("Đôi đôi 7", "Đôi 7? 7?"),
        ("Par: par i 7", "Par 7? 7?"), ("par i 7", "Vân 7? 7?"), ("Tú tứ quý K", "Tú K? K? K? K?"),
        ("tu quy K", "Vân K? K? K? K?"), ("ba đôi thông 4", "Vân 4? 4? 5? 5? 6? 6?"),
        ("Van 2", "Vân 2?"), ("Vân 2", "Vân 2?"), ("van: 2", "Vân 2?"), ("Thắng: 7", "Thang 7?"),
        ("Luật 7", "Luật 7?"), ("Ba co 7", "Ba 7H"), ("Ba: doi 7", "Ba 7? 7?"),
        ("Ba đánh đôi 7", "Ba 7? 7?"), ("Ba: con 7", "Ba 7?"),
    ],
)  # fmt: skip
def test_players_who_are_named_like_the_words(line, move):
    game = sheet_game(f"Players: Tú, Vân, Ba, Đôi, Par, Thang, Luật|Tú: 3|{line}")
    assert story(game)[0][-1] == move


@pytest.mark.parametrize("line", ["Sam 7", "ba đôi thông 4 6"])
def test_a_name_or_a_combination(line):
    ((_, cause),) = problems(f"Players: Ba, Samuel, Lan|Lan: 3|{line}")
    assert "put the name and a colon first" in cause


@pytest.mark.parametrize("form", [str, unaccented])
def test_a_sheet_in_vietnamese(form):
    vietnamese = (
        "Tiêu đề: x|Mã trận: y|Ngôn ngữ: tiếng Việt|Ngày 3/4/2026|Luật: southern"
        "|Người chơi: lan, minh, vy|Bỏ lượt: ngầm|Ván 1|Người chia: vy|lan có: 3 3 4|lan: đôi 3"
        "|minh đánh đôi 5|minh rút lại|bị thiếu|vy còn: 9|Hết|Ván số 2|Chia lại|Ván 3|Thắng: lan"
        "|Bét: vy|Kết quả: lan 0, minh 2, vy 5|Người thua: minh|hoàn tác"
    )
    english = (
        "Title: x|Game: y|Language: vi|Date: 2026-04-03|Rules: southern|Players: lan, minh, vy"
        "|Hand|Dealer: vy|lan has: 3 3 4|lan: 33|minh: 55|minh takes back|...|vy shows: 9|End"
        "|Hand|Misdeal|Hand|Winner: lan|Loser: vy|Result: 0 2 5|Loser: minh|undo"
    )
    one, other = sheet_game(form(vietnamese)), sheet_game(english)
    assert (one.id, story(one), outcomes(one)) == (other.id, story(other), outcomes(other))
    assert one.events[0] == other.events[0]
    assert [event.type for event in one.events] == [event.type for event in other.events]


def test_a_hand_begins_at_the_table_of_someone_called_van():
    game = sheet_game("Ngày: Tết|Players: Vân, Lan|Ván 1|Vân 3|Ván 2|Vân 2")
    assert story(game) == [["Vân 3?"], ["Vân 2?"]]
    assert game.events[0].title == "Ngày: Tết"
