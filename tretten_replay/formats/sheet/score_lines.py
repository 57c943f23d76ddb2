"""The lines that keep score: points, ties, chops, leftovers and payments."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from operator import itemgetter
from typing import cast

from tretten_replay.formats.figures import MINUS, parse_figure
from tretten_replay.formats.notation import MAX_TYPED, parse_holding, simplified
from tretten_replay.formats.sheet.grammar import Kind, Line, Seated, TwoReadingsError
from tretten_replay.formats.sheet.names import (
    LONGEST_NAME,
    UNKNOWN,
    cards_left,
    each_once,
    is_unknown,
    list_items,
    named_in_result,
    player_called,
    players_called,
    players_listed,
    split_outside_quotes,
)
from tretten_replay.formats.sheet.writing import spelled
from tretten_replay.formats.vocabulary import Typed, any_of, meanings, offered_for_slip, spellings
from tretten_replay.game.cards import Cards
from tretten_replay.game.errors import NotationError, TrettenError
from tretten_replay.game.events import MAX_NAME, MAX_THINGS
from tretten_replay.game.names import unaccented
from tretten_replay.game.scoring.prices import PRICED, Thing, things_in
from tretten_replay.game.seats import MAX_PLAYERS
from tretten_replay.text.message import Message
from tretten_replay.text.quoting import quoted, suggestion
from tretten_replay.text.words import PLACES

_VERBS = meanings("sheet.score_verbs", unaccented)
_LONGEST_VERB = max(len(verb.split()) for verb in _VERBS)
_THINGS, _COUNTS = (meanings(entry, unaccented) for entry in ("sheet.things", "sheet.counts"))
_THING = re.compile(
    "(?:({}) ?x? (?!2(?: |$)))?({})(?: |$)".format(
        *("|".join(sorted(words, key=len, reverse=True)) for words in (_COUNTS, _THINGS))
    )
)
_BETWEEN_THINGS = re.compile(rf",|\b{any_of('and')}\b")
_SIGN = f"[+{re.escape(MINUS)}]"
_NAME_AND_POINTS = re.compile(
    rf"(?s)(.*?[^\s:=(])([\s:=(]*+)(?<![0-9.,])({_SIGN}?\s?[.,]?[0-9][0-9.,]*+k?|\?)\)?"
)
_PLACES = Message(
    'the places go from 1 to {last}, and need a winner: without one, write just "Loser:"'
)
_PLACE_WORDS = meanings("spreadsheet.places", unaccented) | {
    str(word): str(place) for place, word in enumerate(PLACES, 1)
}
_BESIDE_PLACES = (*spellings("spreadsheet.place"), *spellings("and"))
_EXAMPLES = {
    "chops": Line("chops", things=("red_2",)),
    "caught": Line("caught", things=("black_2", "quad")),
    "pays": Line("pays", points=(5,)),
}
_LONGEST_EXAMPLE = 80


def result_line(text: str, table: Seated, arrivals: bool = False) -> Line:
    """Figures that are what `Numbers:` says."""
    if table.numbers == "points":
        return points_line(text, table, arrivals)
    if table.numbers not in ("cards", "places"):
        cause = Message(
            "a score sheet's results cannot be read as \"{numbers}\": they are each hand's own"
            " cards, points or places. Write a table, with names over figures"
        )
        raise TrettenError(cause.fill(numbers=table.numbers))
    names, figures = cards_left(text, table.players, arrivals)
    if table.numbers == "cards":
        return Line("result", names=names, left=figures)
    seats = min(len({*table.players, *names}), MAX_PLAYERS)
    places = tuple(filter(None, figures))
    if places != figures or min(places) > 1 or max(places) > seats:
        raise TrettenError(_PLACES.fill(last=seats))
    return Line("order", names=names, places=places)


def points_line(text: str, table: Seated, arrivals: bool = False) -> Line:
    """`Ada +4, Cam -4`, or the figures alone. A comma between digits may be a decimal one."""
    text, players = text.removesuffix("."), table.players
    is_bare = re.fullmatch(rf"(?:{_SIGN}|[0-9\s.,;/?]|(?<=[0-9])k)++", text)
    if is_bare and not set(text.split()) & set(players):
        figures = list_items(text, r",?\s+|[;/]" if re.search(r"[\s;/]", text) else ",")
        return Line("points", points=_points(figures, table))
    items = list_items(text, "[;\t]|(?<![0-9]),|,(?![0-9])")
    if len(items) == 1 and not any(each.isdigit() for name in players for each in name):
        items = list_items(items[0], r"(?<=[0-9?])\s")
    pairs = []
    for item in items or [text]:
        if not (pair := len(item) < 8 * MAX_NAME and _NAME_AND_POINTS.fullmatch(item)):
            cause = Message('{text} is not a name and its points, such as "{name} +4"')
            raise TrettenError(cause.fill(text=quoted(item), name=players[0]))
        pairs.append(pair)
    if all(p[3][0] in MINUS and (p[3][1].isspace() or not p[2]) for p in pairs):
        cause = Message('the dash in {text} could be a minus: write "{name} -4" or "{name} 4"')
        raise TrettenError(cause.fill(text=quoted(items[0]), name=pairs[0][1]))
    names = named_in_result([pair[1] for pair in pairs], players, arrivals)
    return Line("points", names=names, points=_points([pair[3] for pair in pairs], table))


def _points(figures: Sequence[str], table: Seated) -> tuple[int | float | None, ...]:
    return tuple(None if each == UNKNOWN else parse_figure(each, table.rules) for each in figures)


def order_line(text: str, players: Sequence[str]) -> Line:
    """`=` ties the names on either side of it, unless it is part of one."""
    first, *tied = split_outside_quotes(text, "=")
    items = list_items(text)
    if UNKNOWN not in players and any(map(is_unknown, items)):
        return _order_with_unknowns(items, players)
    if not tied:
        return Line("order", names=players_listed(text, players))
    with suppress(TrettenError):
        return Line("order", names=players_listed(text, players))
    names = list(players_listed(first, players))
    places = list(range(1, len(names) + 1))
    for part in tied:
        more = players_listed(part, players)
        if not (places and more):
            raise TrettenError(Message('a tie needs a name on each side of "="'))
        places += [places[-1], *range(len(names) + 2, len(names) + len(more) + 1)]
        names = list(each_once([*names, *more]))
    return Line("order", names=tuple(names), places=tuple(places))


def _order_with_unknowns(items: Sequence[str], players: Sequence[str]) -> Line:
    """In `Ada, ?, Cam`, Cam is third."""
    ranked = [name for item in items for name in players_listed(item, players) or [None]]
    if len(ranked) > len(players) or not ranked[0]:
        raise TrettenError(_PLACES.fill(last=len(players)))
    names = each_once([name for name in ranked if name])
    places = tuple(ranked.index(name) + 1 for name in names)
    return Line("order", names=names, places=places if None in ranked[: len(names)] else ())


def places_line(text: str, players: Sequence[str]) -> Line | None:
    """`Ada first, Cam second`, or each place before its name. None if the text is neither."""
    words = split_outside_quotes(text[:MAX_TYPED].removesuffix("."), r"[\s,;:：]+")
    pairs = _names_and_places(words, players, 1) or _names_and_places(words, players, -1)
    known = [bool(players_called(name, players)) for name, _ in pairs]
    is_order = all(known) or (any(known) and len({place for _, place in pairs}) > 1)
    if len(pairs) < 2 or len(text) > MAX_TYPED or not is_order:  # `ba` is also a card
        return None
    pairs.sort(key=itemgetter(1))
    names = each_once([player_called(name, players) for name, _ in pairs])
    places = tuple(len(players) if place > MAX_PLAYERS else place for _, place in pairs)
    if places[0] > 1 or max(places) > len(players):
        raise TrettenError(_PLACES.fill(last=len(players)))
    is_plain = places == tuple(range(1, len(places) + 1))
    return Line("order", names=names, places=() if is_plain else places)


def _names_and_places(words: list[str], players: Sequence[str], way: int) -> list[tuple[str, int]]:
    """Read forwards or backwards, each name ends at a place, unless that is part of the name."""
    pairs, name = [], list[str]()
    for word in filter(None, words[::way]):
        plain, longer = simplified(word), " ".join([*name, word][::way])
        is_name = players_called(longer, players, beginnings=bool(name))
        if name and plain in _PLACE_WORDS and not is_name:
            pairs.append((" ".join(name[::way]), int(_PLACE_WORDS[plain])))
            name = []
        elif is_name or plain not in _BESIDE_PLACES:
            name.append(word)
    return [] if name else pairs


def score_statement(body: str, table: Seated) -> Line | None:
    """`Ada chops Cam: red 2` and its like. None if the line has no such verb after a name."""
    errors = []
    for subject, kind, rest, is_in_name in _around_verbs(body, table.players):
        try:
            return score_line(kind, player_called(subject, table.players), rest, table)
        except TrettenError as error:
            errors += [] if is_in_name else [error]
    if errors:
        raise errors[0]
    return None


def _around_verbs(body: str, players: Sequence[str]) -> Iterator[tuple[str, Kind, str, bool]]:
    """The last says that the verb may be the end of a name, as `trả` is of Thanh Trà."""
    words = split_outside_quotes(body, r"\s+|(?<=[:：])", LONGEST_NAME + _LONGEST_VERB)

    def joined(start: int, end: int) -> str:
        return " ".join(words[start:end]).strip(" :：")

    for start in range(1, min(len(words), LONGEST_NAME + 1)):
        subject = joined(0, start)
        if not players_called(subject, players) and (start > 1 or subject != words[0]):
            continue
        for end in range(min(start + _LONGEST_VERB, len(words)), start, -1):
            if kind := _VERBS.get(simplified(joined(start, end)[:MAX_NAME])):
                is_in_name = bool(players_called(joined(0, end), players))
                yield subject, cast(Kind, kind), joined(end, len(words)), is_in_name
                break


def score_line(kind: Kind, player: str, text: str, table: Seated) -> Line:
    """`text` is what follows the verb."""
    example = _example(kind, player, table.players)
    malformed = TrettenError(Message("write this line as {example}", example=example))
    if bool(text) != (kind in ("chops", "caught", "pays")):
        raise malformed
    if kind == "caught":
        things, cards = _things(text, table)
        return Line(kind, player, cards, things=things)
    if not text:
        return Line(kind, player) if kind == "pays_for_all" else Line(kind, names=(player,))
    try:
        other, text = _name_and_rest(text, table.players)
    except TrettenError:
        if kind != "chops" or not (turned := _things_and_owner(text, table.players)):
            raise
        text, other = turned
    if not text:
        raise malformed
    if other == player:
        cause = Message("{name} is on both sides of this line: write it as {example}")
        raise TrettenError(cause.fill(name=player, example=example))
    if kind == "pays":
        if (points := parse_figure(text, table.rules)) < 0:
            cause = Message("a payment has no minus: put the one who pays first, as in {example}")
            raise TrettenError(cause.fill(example=example))
        return Line(kind, player, names=(other,), points=(points,))
    things, cards = _things(text, table)
    if not (things or things_in(cards, dict.fromkeys(PRICED, 1))):
        cause = Message(
            "{text} has nothing that a chop is paid for: write the 2s, quads or runs of pairs"
            " that were chopped, as in {example}"
        )
        raise TrettenError(cause.fill(text=quoted(text), example=example))
    return Line(kind, player, cards, (other,), things=things)


@lru_cache(64)
def _example(kind: Kind, player: str, players: tuple[str, ...]) -> str:
    other = next((name for name in players if name != player), player)
    names = () if kind == "caught" else (other if kind in _EXAMPLES else player,)
    line = _EXAMPLES.get(kind, Line(kind))._replace(player=player, names=names)
    return Typed(lambda lang: quoted(spelled(line, lang), _LONGEST_EXAMPLE))


def _name_and_rest(text: str, players: Sequence[str]) -> tuple[str, str]:
    """With no colon, the name is the longest that the text begins with."""
    name, *rest = split_outside_quotes(text, "[:：]", 1)
    if not rest:
        words = split_outside_quotes(text, r"\s+", LONGEST_NAME)
        counts = range(len(words), 1, -1)
        count = next((n for n in counts if players_called(" ".join(words[:n]), players, False)), 1)
        name, rest = " ".join(words[:count]), words[count:]
    return player_called(name, players), " ".join(rest)


def _things_and_owner(text: str, players: Sequence[str]) -> tuple[str, str] | None:
    """`heo đỏ của Minh`, or `heo đỏ Minh`. The name is whole, or `heo đ` would be Đức's."""
    words = text.rsplit(maxsplit=LONGEST_NAME + 1)
    if not _THING.match(simplified(text[:MAX_TYPED])):
        return None
    for start in range(1, len(words)):
        name = simplified(" ".join(words[start:]))
        owners = [each for each in players if simplified(each) == name]
        if len(owners) == 1:
            end = start - (simplified(words[start - 1]) in spellings("sheet.before_owner"))
            return " ".join(words[:end]), owners[0]
    return None


def _things(text: str, table: Seated) -> tuple[tuple[Thing, ...], Cards]:
    """What is named, and the cards that the rest spells."""
    too_many = Message("that is over the limit of {most} things or cards", most=MAX_THINGS)
    if len(text) > 2 * MAX_TYPED:
        raise TrettenError(too_many)
    plain = simplified(text).replace("_", " ")
    if plain in spellings("sheet.nothing"):
        return (), ()
    things: list[Thing] = []
    others = []
    for item in filter(None, map(str.strip, _BETWEEN_THINGS.split(plain))):
        named = list(_THING.finditer(item))
        if sum(len(each[0]) for each in named) < len(item):
            others.append(item)
            continue
        for each in named:
            things += [cast(Thing, _THINGS[each[2]])] * int(_COUNTS.get(each[1], 1))
    try:
        cards = parse_holding(", ".join(others) if things else text, table.lang, table.rules)
    except NotationError as error:
        if getattr(error, "meanings", None):
            raise TwoReadingsError(error.message) from None
        cause = Message(
            "{text} cannot be read{hint}: write cards, or black 2, red 2, quad, pairs3, pairs4"
            " or nothing, with commas between"
        )
        rest = ", ".join(others)
        hint = suggestion(
            rest, _THINGS, shown=lambda it: offered_for_slip(rest, it, "sheet.things")
        )
        raise TrettenError(cause.fill(text=quoted(rest), hint=hint)) from None
    if max(len(things), len(cards)) > MAX_THINGS:
        raise TrettenError(too_many)
    return tuple(things), cards
