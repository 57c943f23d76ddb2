"""The kinds of line on a score sheet, their keywords, and what a slip for one may have meant."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import partial
from typing import Literal, NamedTuple, get_args

from tretten_replay.formats.notation import simplified
from tretten_replay.formats.vocabulary import (
    LIKENESS,
    Language,
    Typed,
    as_keyword,
    first_word,
    meanings,
    own_word_for_slip,
    spellings,
)
from tretten_replay.game.cards import Cards
from tretten_replay.game.errors import NotationError, TrettenError
from tretten_replay.game.names import caseless
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.game.scoring.prices import Thing
from tretten_replay.text.message import Message

Header = Literal[
    "game", "title", "date", "players", "rules", "scoring", "stake", "language", "passes", "numbers"
]
Result = Literal["result", "order", "winner", "loser", "points", "instant_win"]
ScoreKind = Literal["frozen", "chops", "caught", "pays", "pays_for_all"]
Kind = Literal[
    Header, Result, ScoreKind,
    "hand", "dealer", "has", "shows", "trades", "play", "pass", "gap", "end",
    "takes_back", "stands", "misdeal", "undo", "note", "divider",
]  # fmt: skip

_NUMBERS = spellings("spreadsheet.numbers_keyword", as_keyword)
HEADERS = meanings("sheet.headers") | dict.fromkeys(_NUMBERS, "numbers")
RESULTS = meanings("sheet.results")
SCORE_KINDS = frozenset(get_args(ScoreKind))  # no results: each belongs to the hand above it
OF_THE_RULES = ("rules", "scoring", "stake")
KEYWORDS = (
    HEADERS
    | RESULTS
    | meanings("sheet.dealing")
    | meanings("sheet.early_ends")
    | dict.fromkeys(spellings("sheet.hand", as_keyword), "hand")
)
_VIETNAMESE = {
    as_keyword(word): word
    for entry in ("headers", "results", "verbs", "alone")
    for word in (
        *meanings(f"sheet.{entry}", caseless, "vi"),
        *spellings("sheet.hand", caseless, "vi"),
    )
}
# People are called Diễm, Vân and Thắng, so these give way to a name and even to its beginning.
YIELDING = frozenset(_VIETNAMESE) | {
    word
    for word, kind in KEYWORDS.items()
    if kind in ("scoring", "stake", "numbers", "points", "instant_win", "frozen") or "_" in word
}
ALONE = meanings("sheet.alone")
VERBS = meanings("sheet.verbs")
_NOT_KEYWORDS = meanings("sheet.not_keywords")
_LONGEST = 40
_BEGINNINGS = (
    *(f"sheet.{each}" for each in ("headers", "results", "dealing", "early_ends", "hand", "alone")),
    "spreadsheet.numbers_keyword",
)
# Where the vocabulary has the word for each kind of line. A keyword comes before a verb.
ENTRIES = {
    kind: f"sheet.{table}.{kind}"
    for table in ("score_verbs", "verbs", "alone", "early_ends", "dealing", "results", "headers")
    for kind in meanings(f"sheet.{table}", lang="en").values()
} | {"hand": "sheet.hand", "pass": "cards.pass", "numbers": "spreadsheet.numbers_keyword"}


class Line(NamedTuple):
    """Names are those of seated players, exactly."""

    kind: Kind
    player: str | None = None  # None is whoever is on turn
    cards: Cards = ()
    names: tuple[str, ...] = ()
    left: tuple[int | None, ...] = ()  # for each of `names`, or with none for each seat
    value: str = ""  # a header's
    note: str | None = None
    typed: str | None = None
    times: int = 1  # `ppp` is three passes
    places: tuple[int, ...] = ()  # for each of `names`, in an order that has a tie
    points: tuple[int | float | None, ...] = ()  # as `left` is; for a payment, the one amount
    things: tuple[Thing, ...] = ()  # what is chopped or left over, beside any `cards`
    # Whose result it is, where the recorder knows. `Runde 1: Kari 0, Knut 4` is its own hand's.
    hand: Literal["new", "last", "own"] | None = None


class Seated(NamedTuple):
    """All that the reading of a line depends on."""

    players: tuple[str, ...]
    lang: Language
    rules: Rulebook
    in_hand: bool = False
    live: bool = False  # someone is there to be asked
    numbers: str = "cards"  # what a result's figures are, as `Numbers:` has it

    def need_players(self) -> None:
        if not self.players:
            raise NoPlayersError(
                Message('the players are not known: put "Players: Ada, Bjørn, ..." first')
            )


class NoPlayersError(TrettenError):
    """The line needs the players, who are not known."""


class TwoReadingsError(NotationError):
    """A line could mean any of its `readings`. The message says how to write each."""

    def __init__(self, message: str, readings: Iterable[Line] = ()) -> None:
        super().__init__(message)
        self.readings = tuple(readings)


def is_possible(line: Line, rules: Rulebook) -> bool:
    """False for a play that is no combination, which is seldom what was meant."""
    return line.kind != "play" or rules.read(line.cards).shape is not None


def written_keyword(word: str) -> str:
    """As a sheet has it: with a capital, and with its colon if it takes one."""
    colon = ":" if KEYWORDS.get(as_keyword(word), "hand") != "hand" else ""
    return word.replace("_", " ").capitalize() + colon


def offered_keyword(kind: str, colon: str = ":") -> str:
    """As `written_keyword`, in its reader's language."""
    return Typed(lambda lang: first_word(ENTRIES[kind], lang).capitalize() + colon)


def as_word(words: str) -> str:
    """As the tables of keywords have it. Other accents make another word: `Tháng` is no `Thắng`."""
    plain = simplified(words).replace(" ", "_")
    if plain.isalpha() and plain in _VIETNAMESE:
        typed = "".join(filter(str.isalpha, caseless(words)))
        return plain if typed in (plain, _VIETNAMESE[plain]) else typed
    return plain


def keyword_meant(words: str) -> str | None:
    """The keyword, in English, that some words are, or are another way to say."""
    plain = as_word(words[:_LONGEST].strip("*_ "))
    meant = _NOT_KEYWORDS.get(plain) or KEYWORDS.get(plain)
    return None if meant == "hand" else meant


def close_keyword(typed: str) -> str | None:
    """The written keyword that some text looks like a slip for, in its reader's language."""
    # Vietnamese words are short, and most are a letter away from another.
    words = [word for word in (*KEYWORDS, *ALONE) if word not in (*_VIETNAMESE, *_NUMBERS[1:])]
    close = get_close_matches(simplified(typed[:_LONGEST]), words, 1, LIKENESS)
    if not close:
        return None
    own = partial(own_word_for_slip, typed[:_LONGEST], close[0], _BEGINNINGS)
    return Typed(lambda lang: written_keyword(own(lang) or close[0]))
