"""Cards as people type them."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from tretten_replay.formats import vocabulary
from tretten_replay.formats.combination_words import (
    counted,
    is_named,
    named_cards,
    of_a_colour,
    spoken_cards_in_figures,
)
from tretten_replay.formats.vocabulary import (
    LANGUAGES,
    LIKENESS,
    Language,
    Typed,
    any_of,
    offered,
    own_word_for_slip,
)
from tretten_replay.game.cards import (
    DECK,
    NO_SUIT,
    RANK_OF,
    RANKS,
    TWO,
    Card,
    Cards,
    has_suit,
    spell,
)
from tretten_replay.game.errors import NotationError
from tretten_replay.game.names import unaccented
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.text.message import Flag, Message
from tretten_replay.text.quoting import quoted

RANKS_IN, SUITS_IN = (
    {lang: vocabulary.meanings(shared) | vocabulary.meanings(own, lang=lang) for lang in LANGUAGES}
    for shared, own in (("cards.ranks", "cards.own_ranks"), ("cards.suits", "cards.own_suits"))
)
_ACCENTED_RANKS = vocabulary.meanings("cards.accented_ranks", str)
_ACCENTED_RANK = re.compile(rf"\b(?:{'|'.join(_ACCENTED_RANKS)})\b")
PASSES = frozenset(vocabulary.spellings("cards.pass"))

MAX_TYPED = 500  # characters; seventeen cards in full words take 350
MAX_CARDS = 2 * len(DECK)
_REMEMBERED = 4096
_LONGEST_WORD = max(len(word) for lang in LANGUAGES for word in RANKS_IN[lang] | SUITS_IN[lang])

_PUNCTUATION = str.maketrans(
    dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060", "")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys(";+/&", ",")
)
_JOINING_WORD = re.compile(rf"\b{any_of('and')}\b")
_GAP = re.compile(r"(?: of |[ ,-])*")
# The log's spelling of a diamond, where a Norwegian D is otherwise a queen. KD stays Q♣.
_LOGGED_DIAMOND = re.compile(r"(?<![^ ,-])(10|[2-9jqa])d(?![^ ,-])")
_LOGGED_QUEEN = re.compile(r"(?<![^ ,-])qd(?![^ ,-])")
_LONE_K = re.compile(r"(?<![^ ,-])k(?![^ ,-])")
# Of two readings the one of fewer words wins, then the one whose suits are nearest their ranks.
_WORD_COST, _KING_COST = 100, 10
_NO_CARD = Message("{word} is not a card: {advice}")

# Words that are no cards, though their letters can be cut into some: `kings`, `seks`, `7er`.
_WORDS = [word for word in (*RANKS_IN["no"], *SUITS_IN["no"]) if word.isalpha() and len(word) > 1]
_RANK_WORD = re.compile("|".join(word for word in _WORDS if word in RANKS_IN["en"]))
_WHOLE_WORDS = re.compile(f"(?:{'|'.join(_WORDS)})+")  # `spardame`
_LONGEST_RUN = 60  # letters in a run of words
_NUMBER = re.compile(r"(?:ett|to|tre|fir|fem|seks|sju|syv|att|ni|ti)(?:e?r(?:e|en|ne)?|e)?")
_PLURAL = re.compile(
    r"(?:10|[2-9])-?er(?:e|en|ne)?(?![a-z0-9])"
    r"|\b(?:two|three|four) (?:10|[2-9jqka])s?(?![^ ,])"
    r"|\b(?:spar|spad|hjert|rut|klov|kloev)ere\b"
)
_EACH_CARD = Message("write each card by itself, such as K K or 7 7")
_IN_FIGURES = Message("write each card's number in figures, such as spar 3")
_NORWEGIAN_SUITS = vocabulary.meanings("cards.suits", lang="no")


class AmbiguousCardsError(NotationError):
    """Typed cards have two readings."""

    meanings: tuple[Cards, ...] = ()


class _Typed(NamedTuple):
    card: Card
    gap: str  # what stands between it and the card before


_Reading = tuple[_Typed, ...]


def simplified(text: str) -> str:
    """Text without what never matters: case, accents, extra spaces, a full stop at the end."""
    plain = unaccented(text.translate(_PUNCTUATION)).strip(" ,")
    return plain[:-1].rstrip() if plain.endswith((".", "!")) and plain[-2:-1] != "." else plain


def is_pass(text: str) -> bool:
    return simplified(text) in PASSES


def names_a_combination(text: str) -> bool:
    return len(text) <= MAX_TYPED and is_named(simplified(text))


def is_one_card_word(word: str, lang: Language) -> bool:
    """Whether a word is a rank, a suit or one card, as a name can be: Ace, C, As."""
    plain = simplified(word)
    readings = _readings(plain, lang, lang == "no") if len(plain) < MAX_TYPED else []
    return plain in SUITS_IN[lang] or any(len(reading) == 1 for reading in readings)


def parse_cards(text: str, lang: Language, rules: Rulebook) -> Cards:
    """The cards of a play, in the order typed; none for blank text."""
    return _parse(_within_limit(text), lang, rules, False)


def parse_holding(text: str, lang: Language, rules: Rulebook) -> Cards:
    """Cards in a hand. They need form no combination, so fewer doubts can be settled."""
    return _parse(_within_limit(text), lang, rules, True)


def bare_cards(cards: Sequence[Card], lang: Language) -> str:
    """As they are typed: no `?` for an unknown suit, but on a rank that could be read as a suit."""
    ranks = sorted({RANK_OF[card] for card in cards})
    is_straight = len(cards) == len(ranks) > 2 and ranks[-1] - ranks[0] < len(ranks)
    is_plain = (len(ranks) == 1 or (is_straight and TWO not in ranks)) and not any(
        map(has_suit, cards)
    )
    suits = () if is_plain and lang == "no" else _suit_words(lang, lang == "no")
    faces = map(spell, cards)
    return " ".join(face if face[:-1].lower() in suits else face.rstrip("?") for face in faces)


def _suit_words(lang: Language, clubs: bool) -> dict[str, str]:
    return SUITS_IN[lang] | ({"k": "C"} if clubs else {})


def _within_limit(text: str) -> str:
    if len(text) > MAX_TYPED and len(text := " ".join(text.split())) > MAX_TYPED:
        cause = Message("the cards are over the limit of {limit} characters", limit=MAX_TYPED)
        raise NotationError(cause)
    return text


@lru_cache(_REMEMBERED)
def _parse(text: str, lang: Language, rules: Rulebook, holding: bool) -> Cards:
    words = text.upper().split()
    as_logged = len(words) <= MAX_CARDS and all(word in RANK_OF for word in words)
    if as_logged and lang != "no" and text.isascii():
        return tuple(words)
    plain = _JOINING_WORD.sub(",", _with_plain_ranks(text)).strip(" ,")
    if not plain and not text.strip(" ,\t\n"):
        return ()

    def spelled(part: str) -> list[Cards]:
        if lang == "no":
            return _norwegian(_LOGGED_QUEEN.sub("q♦", part), rules, holding)
        return _meanings(part, lang, holding)

    def only(part: str) -> Cards:
        return each[0] if len(each := spelled(part)) == 1 else ()

    if not holding and (cards := counted(plain)):
        return cards
    if either := of_a_colour(plain, only):
        raise _which_suit(text, either)
    found = named_cards(plain, only) or spelled(plain)
    if not found and is_named(plain) and not counted(plain):
        cause = Message(
            "{text} is not a combination that is clear: give its rank, as in"
            ' "pair of 7s", or both ends of a run, as in "straight 3 7", or write each card'
        )
        raise NotationError(cause.fill(text=quoted(text.strip())))
    if not found:
        raise NotationError(_why_unreadable(text, lang))
    if len(found[0]) > MAX_CARDS:
        cause = Message("that is over the limit of {limit} cards, which is two decks")
        raise NotationError(cause.fill(limit=MAX_CARDS))
    if len(found) > 1:
        cause = Message("{text} could be {one} or {other}: write each card by itself")
        if lang == "no" and "k" in plain and not is_named(plain):
            cause = Message(
                "{text} could be {one} or {other}: write each card by itself,"
                " with kl for clubs and konge for a king"
            )
        one, other = (spell(*cards) for cards in found[:2])
        error = AmbiguousCardsError(cause.fill(text=quoted(text.strip()), one=one, other=other))
        error.meanings = tuple(found[:2])
        raise error
    return found[0]


def _which_suit(text: str, either: Cards) -> AmbiguousCardsError:
    cause = Message(
        '{text} could be {one} or {other}: write "{rank} {one_suit}" or "{rank} {other_suit}",'
        ' or just "{rank}" to leave the suit out'
    )
    one, other = map(spell, either)
    one_suit, other_suit = (offered(f"cards.suits.{card[-1]}") for card in either)
    error = AmbiguousCardsError(
        cause.fill(
            text=quoted(text.strip()),
            one=one,
            other=other,
            rank=RANKS[RANK_OF[either[0]]],
            one_suit=one_suit,
            other_suit=other_suit,
        )
    )
    error.meanings = tuple(zip(either))
    return error


def _with_plain_ranks(text: str) -> str:
    """Simplified, but `át` is read first: without its accent it is an ace and a ten."""
    composed = unicodedata.normalize("NFC", text).lower()
    spelled = _ACCENTED_RANK.sub(lambda found: _ACCENTED_RANKS[found[0]], composed)
    return spoken_cards_in_figures(simplified(spelled))


def _norwegian(plain: str, rules: Rulebook, holding: bool) -> list[Cards]:
    """K is a king if that makes a combination, and otherwise clubs."""

    def combine(found: list[Cards]) -> bool:
        return bool(found) and all(rules.read(cards).shape for cards in found)

    def suited(found: list[Cards]) -> bool:
        return bool(found) and all(map(has_suit, found[0]))

    as_ranks = _meanings(plain, "no", holding)
    plain = _LOGGED_DIAMOND.sub(r"\1♦", plain)
    as_clubs = _meanings(plain, "no", holding, clubs=True)
    writes_suits = not as_ranks or any(map(has_suit, as_ranks[0]))
    if writes_suits and suited(as_clubs) and (holding or combine(as_clubs)):
        return as_clubs  # beside KS, KK is one card
    if combine(as_ranks):
        return as_ranks
    lone_kings = _meanings(_LONE_K.sub("konge", plain), "no", holding, clubs=True)
    if not holding:
        return as_clubs if suited(as_clubs) or combine(as_clubs) else lone_kings or as_clubs
    if suited(as_clubs) and as_clubs != lone_kings:
        return as_clubs + lone_kings  # `5 K`
    if not writes_suits and lone_kings != as_ranks and re.search(r"[^ ,-]{4}|[^ ,0-]{3}", plain):
        return lone_kings if suited(lone_kings) else lone_kings + as_ranks  # `35K`
    return lone_kings or as_clubs


def _meanings(plain: str, lang: Language, holding: bool, clubs: bool = False) -> list[Cards]:
    """The different sets of cards that the text is likeliest to mean."""
    meanings: dict[Cards, Cards] = {}
    for reading in _readings(plain, lang, clubs):
        for cards in _with_runs(reading, holding):
            meanings.setdefault(tuple(sorted(cards)), cards)
    return list(meanings.values())


def _readings(plain: str, lang: Language, clubs: bool) -> list[_Reading]:
    """The cheapest ways to cut the text into cards: two at most, which is enough to refuse it."""
    if _false_card(plain, lang):
        return []
    ranks, suits = RANKS_IN[lang], _suit_words(lang, clubs)
    best: dict[int, tuple[int, list[_Reading]]] = {0: (0, [()])}
    for start in range(len(plain)):
        if start not in best:
            continue
        so_far, readings = best[start]
        gap = _gap_at(plain, start) if start else ""
        for card, end, cost in _cards_at(plain, start + len(gap), ranks, suits):
            cost += so_far + _KING_COST * (clubs and card == "K?")
            if end not in best or cost < best[end][0]:
                best[end] = (cost, [])
            least, kept = best[end]
            for reading in readings if cost == least else ():
                longer = (*reading, _Typed(card, gap))
                if len(kept) < 2 and not any(_same_cards(longer, other) for other in kept):
                    kept.append(longer)
    return best[len(plain)][1] if plain and len(plain) in best else []


def _same_cards(one: _Reading, other: _Reading) -> bool:
    return sorted(each.card for each in one) == sorted(each.card for each in other)


def _gap_at(plain: str, start: int) -> str:
    found = _GAP.match(plain, start)
    return found[0] if found else ""


def _words_at(plain: str, start: int, words: dict[str, str]) -> list[tuple[str, int]]:
    ends = range(start + 1, min(start + _LONGEST_WORD, len(plain)) + 1)
    return [(words[plain[start:end]], end) for end in ends if plain[start:end] in words]


def _cards_at(
    plain: str, start: int, ranks: dict[str, str], suits: dict[str, str]
) -> list[tuple[Card, int, int]]:
    """Each card that may begin here, with its end and its cost."""
    cards = [(rank + NO_SUIT, end, _WORD_COST) for rank, end in _words_at(plain, start, ranks)]
    for firsts, seconds in ((ranks, suits), (suits, ranks)):
        for first, middle in _words_at(plain, start, firsts):
            gap = _gap_at(plain, middle)
            if firsts is suits and (first == NO_SUIT or "of" in gap):
                continue
            distance = 0 if not gap or "of" in gap else 1 if gap == " " else 2
            for second, end in _words_at(plain, middle + len(gap), seconds):
                card = first + second if firsts is ranks else second + first
                cards.append((card, end, 2 * _WORD_COST + distance))
    return cards


def _with_runs(reading: _Reading, holding: bool) -> list[Cards]:
    """The cards, with `3-7` filled in; and a second meaning where a dash may have one."""
    cards = tuple(each.card for each in reading)
    gaps = [*(each.gap for each in reading), " "]
    gaps[0] = " "
    filled, doubtful = list(cards[:1]), None
    for at, (first, last) in enumerate(pairwise(cards), 1):
        low, high = RANK_OF[first], RANK_OF[last]
        around = gaps[at - 1], gaps[at + 1]
        if "-" in gaps[at] and "-" not in "".join(around):
            way = 1 if low < high else -1
            between = [RANKS[rank] + NO_SUIT for rank in range(low + way, high, way)]
            if between and all(around):
                filled += between
                if holding and (has_suit(first) or has_suit(last)):
                    doubtful = cards
                elif first[0] in "A2" and high < RANKS.index("10"):  # meant with a low ace?
                    wrapped = (RANKS[rank % len(RANKS)] for rank in range(low + 1, high + 13))
                    doubtful = (*cards[:at], *(rank + NO_SUIT for rank in wrapped), *cards[at:])
            elif between and [RANK_OF[card] for card in cards] == [low, low, high, high]:
                doubtful = (*cards[:2], *(card for card in between for _ in "12"), *cards[2:])
        filled.append(last)
    return [tuple(filled), doubtful] if doubtful else [tuple(filled)]


def _why_unreadable(text: str, lang: Language) -> str:
    suits = SUITS_IN[lang]
    words = [word for word in re.split(r"[\s,]+", text) if simplified(word) not in ("", "of")]
    unknown = (
        word
        for word in words
        if (plain := _with_plain_ranks(word)) not in suits
        and not _readings(plain, lang, lang == "no")
    )
    word = next(unknown, None if words else text)
    if ":" not in text and (false := _false_card(_with_plain_ranks(text), lang)):
        shown = word if word and false[0] in simplified(word) else false[0]
        return _NO_CARD.fill(word=quoted(shown), advice=false[1])
    if word is None:
        cause = Message("{text} has a suit with no rank: write both, such as 10H")
        return cause.fill(text=quoted(text.strip()))
    plain = simplified(word)
    has_norwegian = any(simplified(each) in _NORWEGIAN_SUITS for each in words)
    in_words = has_norwegian and _NUMBER.fullmatch(plain)  # `ruter to`, where `to` is no slip
    return _NO_CARD.fill(
        word=quoted(word), advice=_IN_FIGURES if in_words else _advice(plain, lang)
    )


def _advice(plain: str, lang: Language) -> Message:
    if plain in PASSES:
        return Message("a pass stands by itself, with no cards")
    if ":" in plain:
        return Message("write each move on a line of its own")
    if lang != "no" and (len(plain) < 4 or not plain.isalpha()) and _readings(plain, "no", True):
        return Message('for Norwegian letters, use {flag} no or "Language: no"', flag=Flag("lang"))
    if re.search("1(?!0)|(?<!1)0", plain):
        return Message("the ranks are 3 to 10, J, Q, K, A and 2")
    close = get_close_matches(plain, [*RANKS_IN[lang], *SUITS_IN[lang], *PASSES], 1, LIKENESS)
    return Typed(partial(_hint, plain, close))


def _hint(plain: str, close: list[str], reader: Language) -> Message:
    """No word of another language: `tn` is no slip for "ten" to a reader who never types that."""
    entries = "cards.ranks", "cards.suits", "cards.pass"
    if close and (word := own_word_for_slip(plain, close[0], entries, reader)):
        return Message('did you mean "{word}"?', word=word)
    return Message("write a rank and, if you like, a suit, such as 10 or 10H")


def _false_card(plain: str, lang: Language) -> tuple[str, str] | None:
    """The first word of simplified text that only looks like cards, and what to write instead."""
    if plural := _PLURAL.search(plain):
        return plural[0], _EACH_CARD
    for word in re.findall("[a-z]{2,}", plain):
        if lang == "no" and word != "att" and _NUMBER.fullmatch(word):
            return word, _IN_FIGURES
        if word in ("star", "sta"):  # står
            return word, Message('write "Står" alone for a ruling, or "pass"')
        if lang == "vi" and word == "at":  # át
            return word, Message("write A or xì for an ace")
        if _RANK_WORD.search(word) and (
            len(word) > _LONGEST_RUN or not _WHOLE_WORDS.fullmatch(word)
        ):
            return word, _EACH_CARD
    return None
