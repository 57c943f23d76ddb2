"""What one line of a score sheet says, apart from the game that it is in."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import cast

from tretten_replay.formats.notation import (
    AmbiguousCardsError,
    is_one_card_word,
    is_pass,
    names_a_combination,
    parse_cards,
    parse_holding,
    simplified,
)
from tretten_replay.formats.reading import LINE_TOO_LONG, MAX_LINE, checked_note
from tretten_replay.formats.sheet.grammar import (
    ALONE,
    HEADERS,
    KEYWORDS,
    VERBS,
    YIELDING,
    Kind,
    Line,
    Seated,
    TwoReadingsError,
    as_word,
    close_keyword,
    is_possible,
    keyword_meant,
    offered_keyword,
)
from tretten_replay.formats.sheet.names import (
    LONGEST_NAME,
    check_decoded,
    has_sign,
    is_unknown,
    player_called,
    players_called,
    players_listed,
    split_outside_quotes,
    unquoted,
)
from tretten_replay.formats.sheet.score_lines import (
    order_line,
    places_line,
    points_line,
    result_line,
    score_statement,
)
from tretten_replay.formats.vocabulary import any_of, meanings, spellings
from tretten_replay.game.cards import Cards, spell
from tretten_replay.game.errors import NotationError, TrettenError
from tretten_replay.game.events import MAX_NOTE, composed
from tretten_replay.game.names import caseless, unaccented
from tretten_replay.text.message import Message
from tretten_replay.text.quoting import quoted

_HAND_WORD, _NUMBER_WORD = any_of("sheet.hand", str, unaccented), any_of("sheet.number")
_HAND = re.compile(rf"{_HAND_WORD}(?: ?:? ?(?:{_NUMBER_WORD}\.? ?)?([0-9]{{1,6}}))? ?:?")
_HAND_AND_RESULT = re.compile(
    rf"(?is)({_HAND_WORD})\s*+(?:{any_of('sheet.number', str, unaccented)}\.?\s*+)?[0-9]{{1,6}}+"
    r"(?:\s*+[:：]\s*+|(?:[.)]|\s++[-–—])?\s++(?=[^\W\d]))(.*[0-9?].*)"
)
# `Hand #2` and the heading `## Hand 2` are no notes.
_HASHED_HAND = re.compile(rf"(?i)^\s*+(?:##++\s*+)?({_HAND_WORD})\s*+#?(?=[0-9])")
_BULLET = re.compile(r"(?:[-–*•◦]|[0-9]{1,4}[.)])\s++")
_COLON = "[:：]"
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060"
_REMEMBERED, _LONGEST_REMEMBERED = 4096, 80
_PASS_BY_NAME = Message(
    "{text} could be a pass by {name}, or a pass by the player on turn:"
    ' write "{name}: pass", or "{word}"'
)
_NAME_ALONE = Message(
    "{text} could be {name}'s name with no move, or a pass by the player on turn:"
    ' write "{name}: pass", or "{word}"'
)

NO_CARDS = Message('the cards are missing: write them, or "pass"')
ONE_CARD_TRADED = Message("a trade takes one card: write the one that was picked up")

_IN_EXCHANGE = re.compile(rf"(?i)\b{any_of('sheet.in_exchange', str, unaccented)}\b")
_NOT_VERBS = meanings("sheet.not_verbs", unaccented)
_ACCENTED = {
    word
    for entry in ("sheet.headers", "sheet.results", "sheet.early_ends")
    for word, kind in meanings(entry, caseless).items()
    if not word.isascii() and kind in ("scoring", "stake", "points", "instant_win", "frozen")
}
_LIKE_CARDS = {unaccented(word): word for word in spellings("sheet.like_cards", caseless)}
_TAKES_BACK = spellings("sheet.not_verbs.takes_back")
# How to write what `Ada wins` or `Ada joins` means.
_INSTEAD = {
    "dealer": Message('{text} cannot be read: write "Dealer: {name}"'),
    "winner": Message('{text} cannot be read: write "Winner: {name}"'),
    "loser": Message('{text} cannot be read: write "Loser: {name}"'),
    "players": Message('{text} cannot be read: write the whole new seating after "Players:"'),
    "out": Message(
        '{text} cannot be read: write the last cards played, or "..." and then "Winner: {name}"'
    ),
    "takes_back": Message('{text} cannot be read: write just "{name} takes back"'),
}
_SAY_WHO = {
    "has": Message('say who has them: "{name} has: ..."'),
    "shows": Message('say who shows them: "{name} shows: ..."'),
}


def parse_line(text: str, table: Seated) -> Line:
    """The line's meaning, or a `TrettenError` with the likely fix. A blank is an empty note."""
    if len(text) <= _LONGEST_REMEMBERED:
        return _remembered_line(text, table)
    if len(text.encode(errors="replace")) > MAX_LINE:
        raise TrettenError(LINE_TOO_LONG)
    return _parse_line(text, table)


def _parse_line(text: str, table: Seated) -> Line:
    check_decoded(text)
    line = _line_and_note(text, "#", table)
    if line.note and line.kind in ("game", "title"):  # `Game: Hytta #2`
        return _line_and_note(text, "#(?![0-9])", table)
    return line


def _line_and_note(text: str, note_mark: str, table: Seated) -> Line:
    body, *remark = split_outside_quotes(_HASHED_HAND.sub(r"\1 ", text), note_mark, 1)
    body = body.strip(_INVISIBLE).strip()
    note = remark[0] if remark else ""
    note = checked_note(unquoted(note) if "\\" in note else note)
    if not body:
        return Line("note", note=note or None)
    typed = body if len(body) <= MAX_NOTE // 10 else None
    try:
        line = _listed(body, table) or _statement(body, table)
    except TwoReadingsError as error:
        error.readings = tuple(
            each._replace(note=note or None, typed=typed) for each in error.readings
        )
        raise
    return line._replace(note=note or None, typed=typed)


_remembered_line = lru_cache(_REMEMBERED)(_parse_line)


def is_header(text: str) -> bool:
    """Whether the text begins as `Players:` or another header does."""
    head, *rest = split_outside_quotes(text[:_LONGEST_REMEMBERED], _COLON, 1)
    if not rest or (word := as_word(head)) not in HEADERS:
        return False
    # `Ngày: Tết` and `Số: 3` are titles.
    has_figure = bool(re.search("[0-9]", rest[0]))
    if HEADERS[word] == "date" and word in YIELDING:
        return has_figure or is_unknown(rest[0])
    return not (HEADERS[word] == "numbers" and has_figure)


def _listed(body: str, table: Seated) -> Line | None:
    """A line behind a list's bullet or number. `- 7` and `3. 4` could be more than that."""
    if not (bullet := _BULLET.match(body)):
        return None
    line = _statement(body[bullet.end() :], table)
    is_move = line.kind in ("play", "pass")
    return line if line.player or not is_move or body[0] in "*•◦" else None


def _statement(body: str, table: Seated) -> Line:
    """A move comes first, since a name may have one of the score's verbs in it."""
    try:
        return _move_or_keyword(body, table)
    except TrettenError:
        if table.players and (line := _by_places(body, table) or score_statement(body, table)):
            return line
        raise


def _by_places(body: str, table: Seated) -> Line | None:
    """`Ada first, Cam second`, by itself or after `Result:`, `Order:` or `Hand 2:`."""
    head, *rest = split_outside_quotes(body, _COLON, 1)
    if rest and _HAND.fullmatch(simplified(head)):
        line = places_line(rest[0], table.players)
        return line and line._replace(hand="own")
    is_labelled = rest and KEYWORDS.get(as_word(head)) in ("result", "order")
    return places_line(rest[0] if is_labelled else body, table.players)


def _move_or_keyword(body: str, table: Seated) -> Line:
    plain = simplified(body)
    if re.fullmatch(r"\.{2,}", plain.replace(" ", "")):
        return Line("gap")
    if re.fullmatch(r"[-=_*]{3,}", plain):
        return Line("divider")
    if kind := ALONE.get(as_word(body)):
        return Line(cast(Kind, kind))
    head, *rest = split_outside_quotes(body, _COLON, 1)
    hand = _HAND.fullmatch(plain.strip("-=_* ") if plain[:2] != "- " else plain)
    if hand and not _is_named_like_hand(body, bool(rest), table):
        return _hand_line(body, hand[1], bool(rest), table)
    if result := result_of_hand(body, table.players):
        table.need_players()
        is_signed = table.numbers == "cards" and has_sign(result, table.players)
        return (points_line if is_signed else result_line)(result, table, True)._replace(hand="own")
    if rest:
        return _after_colon(head, rest[0], table)
    if is_pass(body) or re.fullmatch(r"(?:p(?:ass?)?[ ,]*){2,7}", plain):
        _refuse_name_as_pass(body, table)
        return Line("pass", times=max(1, plain.count("p")))
    for count in (1, 2):
        words = body.split(maxsplit=count)
        head, others = " ".join(words[:count]), "".join(words[count:])
        keyword = KEYWORDS.get(as_word(head), "hand")
        if keyword in ("game", "title", "hand") or _begins_with_name(body, head, table):
            continue
        dash = "[-–](?![0-9])" if keyword in ("result", "points", "stake") else "[-–]"  # or a minus
        return _keyword_line(keyword, re.sub(f"^(?:[= ]|{dash})+", "", others), table)
    return _move_without_colon(body, table)


def _begins_with_name(body: str, head: str, table: Seated) -> bool:
    if as_word(head) not in YIELDING:
        return bool(players_called(head, table.players, False))
    return _may_be_name(head, table) and bool(
        players_called(head, table.players, False) or any(_named_beginnings(body, table.players))
    )


def _may_be_name(keyword: str, table: Seated) -> bool:
    """`Diem` may be Diễm, but `Điểm` is not."""
    names, typed = players_called(keyword, table.players), caseless(keyword)
    if typed in _ACCENTED:
        return any(caseless(name).startswith(typed) for name in names)
    return bool(names)


def _move_or_score(head: str, rest: str, table: Seated) -> Line:
    """After a keyword that is also a player's name, whatever can be a move is one."""
    score = None
    with suppress(TrettenError):
        score = _keyword_line(KEYWORDS[as_word(head)], rest, table)
    try:
        move = move_by(player_called(head, table.players), rest, table)
    except TrettenError as error:
        if score is None or isinstance(error, TwoReadingsError):
            raise
        return score
    if (
        score
        and len(score.points) == len(table.players)
        and any((each or 0) < 0 for each in score.points)
    ):
        cause = Message('{text} could be points, or a play by {name}: write "Points:", or no minus')
        raise TwoReadingsError(cause.fill(text=quoted(rest), name=move.player), [score, move])
    return move


def _refuse_name_as_pass(body: str, table: Seated) -> None:
    """`Bo` is a name, and `bỏ` without its accent. `P pass` is one pass or two."""
    first, *others = simplified(body).replace(",", " ").split()
    for name in table.players:
        is_word = caseless("ỏ") in caseless(body) and caseless("ỏ") not in caseless(name)
        if simplified(name) != first or is_word or others == ["luot"]:
            continue
        cause = (_PASS_BY_NAME if others else _NAME_ALONE).fill(
            text=quoted(body), name=name, word="skip" if first == "pass" else "pass"
        )
        readings = [Line("pass", name), Line("pass", times=2)] if len(others) == 1 else []
        raise TwoReadingsError(cause, readings)


def result_of_hand(text: str, players: tuple[str, ...] = ()) -> str | None:
    """`Kari 0, Knut 4` of `Runde 1: Kari 0, Knut 4`. `Van 3 Q 4` is Vân's move."""
    found = _HAND_AND_RESULT.fullmatch(composed(text))
    if not found or players_called(re.split(_COLON, text)[0], players):
        return None
    is_name = found[1].isascii() and players_called(found[1], players, False)
    return None if is_name and not re.search(_COLON, text) else found[2]


def _is_named_like_hand(body: str, colon: bool, table: Seated) -> bool:
    """`Van 2` and `Ván: 2` are Vân's moves, and `Ván 2` is nobody's."""
    word, *rest = re.split(r"[\s:]+", body, maxsplit=1)
    if simplified(word) not in YIELDING:
        return False
    if as_word(word) not in KEYWORDS:
        return True
    if colon and not re.search(r"[0-9]\s*:", body):
        return any(rest) and bool(players_called(word, table.players))
    if not word.isascii():
        return caseless(word) in map(caseless, table.players)
    return bool(
        players_called(word, table.players, False) or any(_named_beginnings(body, table.players))
    )


def _hand_line(body: str, number: str | None, colon: bool, table: Seated) -> Line:
    """`Hand 2`, unless somebody is called Hand."""
    word = re.split(r"[\s:]", body)[0]
    player = [] if as_word(word) in YIELDING else players_called(word, table.players, False)
    if not (player and number and (colon or table.in_hand)):
        return Line("hand")
    if colon:
        return move_by(player[0], number, table)
    cause = Message(
        '{text} could start a hand or be a play: write "Hand" alone, or "{name}: {cards}"'
    )
    raise TwoReadingsError(
        cause.fill(text=quoted(body), name=player[0], cards=number),
        [*_moves_by(player, number, table), Line("hand")],
    )


def _after_colon(head: str, rest: str, table: Seated) -> Line:
    keyword = KEYWORDS.get(as_word(head))
    exact = players_called(head, table.players, beginnings=False)
    if keyword and keyword != "hand" and as_word(head) in YIELDING:
        if _may_be_name(head, table):
            return _move_or_score(head, rest, table)
        return _keyword_line(keyword, rest, table)
    if keyword and keyword != "hand":
        if len(exact) == 1:
            with suppress(NotationError):
                return move_by(exact[0], rest, table)
        return _keyword_line(keyword, rest, table)
    if not players_called(head, table.players) and (meant := keyword_meant(head)):
        raise _no_such_word(head, offered_keyword(meant))
    table.need_players()
    *name, verb = head.rsplit(maxsplit=1) or [""]
    is_name = exact or (simplified(verb) in YIELDING and players_called(head, table.players))
    if name and not is_name and simplified(verb) in VERBS:
        head, rest = name[0], f"{verb}: {rest}"
    if not players_called(head, table.players) and (close := close_keyword(head)):
        raise _no_such_word(head, close)
    return move_by(player_called(head, table.players), rest, table)


def _no_such_word(head: str, keyword: str) -> TrettenError:
    cause = Message('{word} is no player and no keyword: did you mean "{keyword}"?')
    return TrettenError(cause.fill(word=quoted(head), keyword=keyword))


def _keyword_line(keyword: str, value: str, table: Seated) -> Line:
    kind = cast(Kind, keyword)
    if keyword in HEADERS and kind != "date" and is_unknown(value):
        return Line("game" if kind == "game" else "note")
    if keyword in HEADERS:
        return Line(kind, value=unquoted(value) if kind in ("game", "title") else value)
    table.need_players()
    if is_unknown(re.sub(r"[\s,;]", "", value)) and value not in table.players:
        return Line(cast(Kind, {"frozen": "note", "instant_win": "winner"}.get(kind, kind)))
    if kind == "result":
        return result_line(value, table)
    if kind == "points":
        return points_line(value, table)
    if kind == "order":
        return order_line(value, table.players)
    names = players_listed(value, table.players)
    if kind == "instant_win" and len(names) > 1:
        raise TrettenError(Message("a hand has one instant win: name the player whose hand counts"))
    if kind == "dealer" and len(names) > 1:
        raise TrettenError(Message("a hand has one dealer"))
    if kind == "winner" and len(names) > 1:
        raise TrettenError(Message('a hand has one winner: for several, write "Order:"'))
    return Line(kind, player=names[0]) if kind == "dealer" else Line(kind, names=names)


def move_by(player: str | None, text: str, table: Seated) -> Line:
    """What follows a name."""
    plain = simplified(text)
    if is_pass(text):
        return Line("pass", player)
    if ALONE.get(plain.replace(" ", "_")) == "takes_back":
        return Line("takes_back", player)
    meant = "takes_back" if plain.startswith(_TAKES_BACK) else _NOT_VERBS.get(plain)
    if player and meant:
        raise TrettenError(_INSTEAD[meant].fill(text=quoted(text), name=player))
    first, *others = re.split(r"[\s:]+", text, maxsplit=1)
    verb = _verb(first, player, text[len(first) :].lstrip().startswith(":"))
    if verb or (player and simplified(first) == "-"):
        text = "".join(others)
        if not verb and is_pass(text):
            return Line("pass", player)
    if verb == "trades":
        return Line("trades", player, _card_taken(text, table))
    if verb in _SAY_WHO and not player:
        raise TrettenError(_SAY_WHO[verb].fill(name=table.players[0]))
    parse = parse_holding if verb in ("has", "shows") else parse_cards
    kind = cast(Kind, verb or "play")
    try:
        cards = parse(text, table.lang, table.rules)
    except AmbiguousCardsError as error:
        readings = (Line(kind, player, each) for each in error.meanings)
        raise TwoReadingsError(error.message, readings) from None
    if not cards:
        raise NotationError(Message("the cards are missing") if verb else NO_CARDS)
    return Line(kind, player, cards)


def _verb(word: str, player: str | None, colon: bool) -> str | None:
    """Without their accents, `có`, `đổi` and `đánh` are a suit, a pair and somebody's name."""
    plain = simplified(word)
    if plain in _LIKE_CARDS and not colon and caseless(word) != _LIKE_CARDS[plain]:
        return None
    return None if plain in YIELDING and not player and word.isascii() else VERBS.get(plain)


def _moves_by(players: Iterable[str | None], text: str, table: Seated) -> list[Line]:
    """One for each of the players, or none if the text is no move."""
    with suppress(TrettenError):
        return [move_by(player, text, table) for player in players]
    return []


def _card_taken(text: str, table: Seated) -> Cards:
    """`9D`, `3S for 9D`, or nothing. The card that is given up goes without saying."""
    taken = _IN_EXCHANGE.split(text)[-1]
    cards = parse_cards(taken, table.lang, table.rules)
    if len(cards) > 1:
        raise NotationError(ONE_CARD_TRADED)
    return () if cards == table.rules.deck[:1] and taken == text else cards


def _move_without_colon(body: str, table: Seated) -> Line:
    """`Cam 7♥ 7♦` or `99`. Ace or C can make one line both, but Ada is never A♦ and an ace."""
    readings = _readings(body, table)
    sound = [line for line in readings if is_possible(line, table.rules)]
    if len(likely := sound or readings) == 1:
        first, *others = body.split(maxsplit=1)
        # `Ada 3` can be read as A♦ A 3, but that is not what anyone at Ada Li's table means.
        if not sound and others and not likely[0].player and len(first) > 1 and first.isalpha():
            _refuse_short_name(first, others[0], table)
        likely = [*_by_short_name(body, likely[0], table), *likely]
    if len(likely) == 1:
        return likely[0]
    cause = Message("{text} could be {one}, or {other}: put the name and a colon first")
    one, other = _described(likely[0]), _described(likely[-1])
    raise TwoReadingsError(cause.fill(text=quoted(body), one=one, other=other), likely)


def _readings(body: str, table: Seated) -> list[Line]:
    """At least one: as a move by each player that it begins with, and by the player on turn."""
    table.need_players()
    splits: list[tuple[str | None, str]] = list(_named_beginnings(body, table.players))
    whole = players_called(body, table.players, beginnings=False)
    if not (splits or whole) or is_one_card_word(body.split()[0], table.lang):
        splits.append((None, body))
    elif splits and names_a_combination(body):
        # `Tứ quý K` at Tú's table. `Ba 7` stays Ba's single card.
        if all(
            names_a_combination(rest) or not _moves_by([who], rest, table) for who, rest in splits
        ):
            splits.append((None, body))
    elif not splits:
        cause = Message('a name alone is no move: write "{name}: 7" or "{name}: pass"')
        raise TrettenError(cause.fill(name=whole[0]))
    readings: list[Line] = []
    errors: list[TrettenError] = []
    for player, rest in splits:
        try:
            readings.append(move_by(player, rest, table))
        except TrettenError as error:
            errors.append(error)
    if not readings:
        raise errors[0] if splits[0][0] else _better_error(body, errors[0], table)
    if whole and len(body) > 1 and body.isalpha():
        cause = Message(
            "{text} could be {name}'s name with no move, or {cards} by the player on turn:"
            " put the name and a colon first"
        )
        cards = spell(*readings[0].cards)
        raise TrettenError(cause.fill(text=quoted(body), name=whole[0], cards=cards))
    return readings


def _described(move: Line) -> Message:
    if not move.cards:
        by_name, by_turn = Message("a pass by {name}"), Message("a pass by the player on turn")
    else:
        by_name, by_turn = Message("{cards} by {name}"), Message("{cards} by the player on turn")
    return (by_name if move.player else by_turn).fill(cards=spell(*move.cards), name=move.player)


def _named_beginnings(body: str, players: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Each whole name that the line begins with, longest first, and what follows it."""
    words = split_outside_quotes(body, r"\s+", LONGEST_NAME)
    for count in range(min(len(words) - 1, LONGEST_NAME), 0, -1):
        typed = " ".join(words[:count]).rstrip(",;")
        if players_called(typed, players, beginnings=False):
            yield player_called(typed, players), " ".join(words[count:])


def _by_short_name(body: str, as_cards: Line, table: Seated) -> list[Line]:
    """The moves that `å e` or `k k` is if the first card is a name's beginning, short of a colon.

    A sheet's `K K` and `D 7` are how cards are written, whoever plays; no card is written `Å`.
    """
    first, *rest = body.split(maxsplit=1)
    letters = caseless(first)
    if as_cards.player or not rest or not letters.isalpha():
        return []
    accented = len(letters) == 1 and not letters.isascii()
    # `Sam 7` is three sevens, unless Samuel is playing.
    is_word = len(letters) > 1 and names_a_combination(body)
    if is_word and not letters.isascii():
        return []
    if not (table.live or accented or is_word) and is_possible(as_cards, table.rules):
        return []
    moves = _moves_by(players_called(first, table.players), rest[0], table)
    return [move for move in moves if is_possible(move, table.rules)]


def _better_error(body: str, error: TrettenError, table: Seated) -> TrettenError:
    """The line is not cards. Its first word may be a slip for a name or a keyword."""
    if isinstance(error, TwoReadingsError) or not isinstance(error, NotationError):
        return error
    first, *rest = re.split(r"[\s;.]+", body, maxsplit=1)
    if len(first) > 2 and not is_pass(first) and (close := close_keyword(first)):
        cause = Message('{text} cannot be read: did you mean "{keyword}"?')
        return TrettenError(cause.fill(text=quoted(body), keyword=close))
    try:
        move_by(first or None, "".join(rest), table)
    except TrettenError:
        return error
    try:
        _refuse_short_name(first, rest[0], table)
        if first.isalpha() and len(first) > 2 and not is_pass(first):
            player_called(first, table.players)
    except TrettenError as unknown:
        return unknown
    return error


def _refuse_short_name(first: str, rest: str, table: Seated) -> None:
    if begun := players_called(first, table.players):
        cause = Message('a short name needs a colon: write "{name}: {move}"')
        raise TrettenError(cause.fill(name=begun[0], move=rest))
