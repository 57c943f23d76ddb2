"""Cards as they are shown are read back as themselves, in every language."""

from random import Random

import pytest
from click.testing import CliRunner

from tretten_replay.cli.language import chosen
from tretten_replay.cli.main import main
from tretten_replay.cli.streams import prepare_streams
from tretten_replay.formats.notation import bare_cards, parse_cards, parse_holding
from tretten_replay.formats.vocabulary import language_of_locale
from tretten_replay.game.cards import DECK, RANKS, spell, suitless
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.text.catalogues import locales

SETS = [[rank] * count for rank in RANKS for count in (2, 3, 4)]
RUNS = [
    sorted(RANKS[low:high] * width, key=RANKS.index)
    for width in (1, 2)
    for low in range(13)
    for high in range(low + 2, min(13, low + 13 // width) + 1)
]


def everything():
    """Every card and combination of ranks, and some hands; with suits, some, and none."""
    random = Random(13)
    suited = [[card] for card in DECK] + [random.sample(DECK, 2 + n % 12) for n in range(40)]
    for ranks in SETS + RUNS:
        suits = {rank: random.sample("SHCD", 4) for rank in ranks}
        suited.append([rank + suits[rank].pop() for rank in ranks])
    return {
        tuple(suitless(card) if random.random() < share else card for card in cards)
        for cards in suited
        for share in (0, 0.5, 1)
    }


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
@pytest.mark.parametrize("locale", locales())
def test_what_is_shown_can_be_typed(locale, encoding):
    lang, rules = language_of_locale(locale), rulebook("southern")
    prepare_streams()
    with chosen(["--locale", locale, "--lang", lang]):
        for cards in everything():
            for text in {spell(*cards), bare_cards(cards, lang)}:
                shown = text.encode(encoding, "tretten").decode()
                for parse in (parse_cards, parse_holding):
                    assert parse(shown, lang, rules) == cards, shown


def test_the_stand_in_for_a_diamond_follows_each_games_letters(tmp_path):
    games = "Players: Ada, Cam\nGame: a\nAda: 2\nK♦\nGame: b\nLanguage: no\nAda: 2\nK♦\n"
    (path := tmp_path / "a.txt").write_text(games, "utf-8")
    shown = CliRunner("ascii").invoke(main, ["validate", str(path)]).stdout.splitlines()
    assert ["Cam's KD" in shown[0], "Cam's KR" in shown[1]] == [True, True]


@pytest.mark.parametrize(("locale", "lang", "shown"), [("en", "no", "5 K?"), ("nb", "en", "5 K")])
def test_a_suitless_king_is_echoed_in_the_games_letters(tretten, locale, lang, shown):
    lines = f"Players: Ada, Cam\nLanguage: {lang}\nAda: 5 king\n"
    echoed = tretten("record", "--locale", locale, input=lines).stdout
    assert f"Ada: {shown}\n" in echoed
