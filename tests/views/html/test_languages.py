"""Every written page, in a language that is not English."""

import re
from gettext import NullTranslations
from html.parser import HTMLParser
from itertools import permutations
from typing import get_args

import pytest

from tests.english import english_in
from tests.random_games import PRESETS
from tests.tables import FIXTURES, events_of, game_of
from tests.views.games import edited_log, fixture
from tretten_replay import Store, analyse, read_games, replay, simulate, stats
from tretten_replay.app.scoring import evening_of
from tretten_replay.game.verdicts import Code
from tretten_replay.text.catalogues import catalogue_of
from tretten_replay.text.message import Message
from tretten_replay.text.translation import speaking
from tretten_replay.views.html import club_pages, pages
from tretten_replay.views.html.replay_page import replay_page
from tretten_replay.views.html.review_page import review_page
from tretten_replay.views.html.score_page import score_page
from tretten_replay.views.html.standings_page import standings_page

HAND = ["3S", "3H", "4C", "5D", "6S", "7H", "8C", "9D", "10S", "JH", "QC", "KD", "AS"]
OF_THE_APP = {"phone.html", "no_key.html"}  # tests/web has these
READ_OUT = ("title", "alt", "aria-label", "placeholder")
EVERYTHING_SHOWN = """(readOut) => {
  const shown = new Set();
  const look = () => {
    for (const part of document.querySelectorAll(".stage, .stage *")) {
      for (const node of part.childNodes) if (node.data) shown.add(node.data);
      for (const name of readOut) shown.add(part.getAttribute(name) ?? "");
    }
  };
  const next = document.querySelector('[data-step="move+"]');
  for (look(); next.ariaDisabled === "false"; look()) next.click();
  for (const nowhere of [[1, 999], [99, 1]]) {
    goTo(...nowhere);
    look();
  }
  return [...shown].join("\\n");
}"""


class Page(HTMLParser):
    """Its words, and apart from them all that a browser lays out or computes with."""

    def __init__(self, source):
        super().__init__()
        self.words, self.frame = [], []
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.words += [value for name, value in attributes if name in READ_OUT]
        self.frame.append((tag, [each for each in attributes if each[0] not in READ_OUT]))

    def handle_data(self, text):
        if self.cdata_elem == "style":
            self.words += re.findall(r"""(?<![\w-])content: *["'](.*?)["']""", text)
        elif self.cdata_elem != "script":
            self.words.append(text)


class Awkward(NullTranslations):
    """It has its own marks in numbers and dates, and markup in every sentence."""

    MARKUP = "\"'></title></script></option><i>&amp;"

    def info(self):
        return {"language": "en"}

    def gettext(self, template):
        return template.replace("}-{", "}/{") + self.MARKUP

    def ngettext(self, one, other, count):
        return other + self.MARKUP

    def pgettext(self, sense, words):
        return {",": "\u00a0", ".": ",", "s": "s"}.get(words, words + self.MARKUP)


def every_page(folder):
    """By name, a function that makes each page; and the names and the like that are in them."""
    (folder / "edited.jsonl").write_text(edited_log(), encoding="utf-8")
    files = [FIXTURES / name for name in ("disputed.jsonl", "sparse.jsonl", "stakes.txt")]
    files += [FIXTURES / "tet.txt", FIXTURES / "results.csv"]
    games = [game for path in files for game in read_games(path)]
    disputed, sparse, stakes, tet, *_ = games
    (broken,), (played,) = read_games(folder / "edited.jsonl"), simulate(games=1, players=2)
    empty, unseen = game_of(events_of()[:1]), game_of(events_of("0 3S; 1 4S"))
    one_known = game_of(events_of({"type": "reveal", "seat": 0, "cards": HAND}, "0 3S; 1 4S"))
    with Store(path := folder / "club.db") as store:
        store.import_games([*games, played])
    reviews = {game: list(analyse(game, samples=40)) for game in (played, unseen, one_known)}
    evenings = [evening_of(replay(game), game.rules.scheme) for game in games]
    made = {
        "replay": lambda: replay_page(fixture("disputed")),
        "replay of several hands": lambda: replay_page(fixture("sparse")),
        "replay as one saw it": lambda: replay_page(replay(disputed), viewer="Ada"),
        "replay of no hands": lambda: replay_page(replay(empty)),
        "audit": lambda: club_pages.evening_page(disputed, "audit"),
        "audit of doubts": lambda: club_pages.evening_page(sparse, "audit"),
        "audit of a broken seal": lambda: club_pages.evening_page(broken, "audit"),
        "score with stakes": lambda: club_pages.evening_page(tet, "score"),
        "score with moves": lambda: club_pages.evening_page(sparse, "score"),
        "scores": lambda: score_page(evenings, None, [], []),
        "standings": lambda: standings_page(stats(games), alone=False),
        "standings of a few": lambda: standings_page(stats(stakes), alone=False),
        "standings of one": lambda: club_pages.club_standings(path, "Ada"),
        "review": lambda: review_page(reviews[played], replay(played), played.players[0]),
        "review of nothing": lambda: review_page(reviews[unseen], replay(unseen), None),
        "review of one hand": lambda: review_page(reviews[one_known], replay(one_known), None),
        "reviews": lambda: review_page([*reviews[played], *reviews[unseen]], None, None),
        "evenings": lambda: club_pages.framed(
            club_pages.evenings_page(path, 1, None),
            club_pages.evening_tabs("tet", "score"),
            languages={},
            game="tet",
            parts=club_pages.part_links("tet", club_pages.review_parts(20), 1),
            is_cut=True,
        )[0],
        "no evenings": lambda: club_pages.evenings_page(folder / "none.db", 1, None),
        "no standings": lambda: club_pages.club_standings(folder / "none.db", None),
    }
    kept = {"Tretten", "Tretten Replay", "tretten correct", "shows", *get_args(Code), *PRESETS}
    kept |= {"suit_order=" + "".join(order) for order in permutations("SHCD")}
    for game in (*games, played, empty, broken):
        kept |= {game.id, game.rules.name, game.rules.scheme.name, *game.people}
        kept |= {(game.fingerprint or "")[:12], game.rules.scheme.unit}
        for event in game.events:
            kept |= {getattr(event, own, None) for own in ("title", "text", "reason", "by")}
    return made, kept - {None, ""}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    return every_page(tmp_path_factory.mktemp("club"))


def test_no_english_is_left_in_any_template(club, pseudo, monkeypatch):
    made, kept = club
    environment, used, left = pages._environment(), set(), {}
    load = environment.get_template
    monkeypatch.setattr(
        environment, "get_template", lambda name, *more: used.add(name) or load(name, *more)
    )
    for name, make in made.items():
        with speaking(catalogue_of(pseudo)):
            source = make()
        assert f'<html lang="{pseudo}">' in source
        left[name] = english_in("\n".join(Page(source).words), pseudo.upper(), *kept)
    assert [f"{name}: {line}" for name, lines in left.items() for line in lines] == []
    assert set(environment.list_templates(["html"])) - OF_THE_APP - used == set()


@pytest.mark.parametrize("name", ["audit of doubts", "review"])
def test_no_english_is_left_as_one_steps(club, pseudo, opened, name):
    made, kept = club
    with speaking(catalogue_of(pseudo)):
        shown = opened(made[name](), "#1.0").evaluate(EVERYTHING_SHOWN, READ_OUT)
    assert "1.10" in shown and "1.999" in shown and not re.search("[{}]", shown)
    assert english_in(shown, *kept) == []


def test_a_translation_changes_only_words_and_every_date(club):
    for name, make in club[0].items():
        with speaking(Awkward()):
            page = Page(make())
        assert Awkward.MARKUP in "".join(page.words), name
        assert not re.findall(r"\d{4}-\d\d-\d\d(?!-)", " ".join(page.words)), name
        assert page.frame == Page(make()).frame, name


def test_figures_have_the_readers_marks(club):
    with speaking(Awkward()):
        standings = Page(club[0]["standings of a few"]()).words
        chart = '{% from "charts.html" import line_chart %}{{ line_chart("", lines) }}'
        lines = {"Ada": [(0, 0), (3000, 1)]}
        ticks = Page(pages._environment().from_string(chart).render(lines=lines)).words
    assert any(re.match(r"Rating \d+,\d", words) for words in standings)
    assert {"0,2", "1\u00a0000"} <= set(ticks)


@pytest.mark.parametrize(
    ("name", "markup"),
    [
        ("Lars", "&lt;b&gt;1.2 <bdi>Lars</bdi>&#39;"),
        ("<Åse>", "&lt;b&gt;1.2 <bdi>&lt;Åse&gt;</bdi>&#39;s"),
        ("\x000\x00", r"&lt;b&gt;1.2 <bdi>\x000\x00</bdi>&#39;s"),
    ],
)
def test_a_translation_may_move_and_inflect_a_name_in_markup(name, markup):
    class Turned(NullTranslations):
        def gettext(self, template):
            return {"{name} at {at}": "<b>{at} {name:possessive}"}.get(template, template)

    sentence = Message("{name} at {at}", name=pages._isolated(name), at="1.2")
    with speaking(Turned()):
        assert pages._marked_up(sentence) == markup
