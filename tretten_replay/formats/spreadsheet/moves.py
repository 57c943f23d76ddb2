"""The moves layout: a row a move. The rows become a score sheet's lines, and are read as those."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher, get_close_matches
from itertools import groupby, permutations
from typing import NamedTuple, cast

from tretten_replay.formats.figures import parse_figure
from tretten_replay.formats.notation import is_pass, parse_cards, parse_holding, simplified
from tretten_replay.formats.reading import NAME_TOO_LONG, InputFile, checked_note
from tretten_replay.formats.sheet.grammar import OF_THE_RULES, SCORE_KINDS, Kind, Line, Seated
from tretten_replay.formats.sheet.headers import Headers
from tretten_replay.formats.sheet.lines import NO_CARDS, ONE_CARD_TRADED
from tretten_replay.formats.sheet.names import NAMED_TWICE, player_called, players_called
from tretten_replay.formats.sheet.reader import SheetGame
from tretten_replay.formats.sheet.score_lines import score_line
from tretten_replay.formats.spreadsheet.cells import Row, count_in, hand_number
from tretten_replay.formats.spreadsheet.games import GameRows
from tretten_replay.formats.spreadsheet.header import MOVE_COLUMNS, Header, heading_word
from tretten_replay.formats.vocabulary import LIKENESS, meanings, offered_for_slip
from tretten_replay.game.cards import has_suit
from tretten_replay.game.engine import outcome_of
from tretten_replay.game.errors import NotationError, TrettenError, UnreadableError
from tretten_replay.game.events import MAX_NAME, MAX_NOTE
from tretten_replay.game.names import caseless, unaccented
from tretten_replay.game.record.game import Game
from tretten_replay.game.seats import MAX_PLAYERS, MIN_PLAYERS
from tretten_replay.text.message import Flag, Message
from tretten_replay.text.quoting import quoted, suggestion

_ACTIONS = meanings("spreadsheet.actions")
_A_ROW_EACH = ("players", "order", "result", "loser", "points")  # neighbours make one line
_OF_THE_SCORE = (*SCORE_KINDS, "instant_win")
_WITH_FIGURES = ("result", "order", "points")
_WITH_CARDS = ("play", "has", "shows", "trades")
_AS_NUMBER = re.compile(r"^'?([0-9]+)(?:[.,]0+)?$")  # what a spreadsheet makes of `77`

_ALIKE = 0.75
_OFTEN = 3
_PLAYERS = Flag("players")


class _Entry(NamedTuple):
    line: int
    hand: int | None
    player: str
    action: str
    cards: str
    note: str
    beside: str  # the cell after the cards, unless that column is known to be for something else
    winner: str  # of the hand


class MovesLayout:
    def __init__(self, header: Header, given: Headers, file: InputFile) -> None:
        self._header, self._given, self._file = header, given, file
        for cell, meaning in zip(header.cells, header.meanings, strict=True):
            # Other columns are the writer's own, but a misspelt one would change the game.
            close = get_close_matches(heading_word(cell)[:20], MOVE_COLUMNS, 1, LIKENESS)
            if close and not meaning and heading_word(cell) != "time":
                cause = Message('no column is called {heading}: did you mean "{word}"?')
                entries = "spreadsheet.headings", "spreadsheet.move_headings"
                word = offered_for_slip(cell, MOVE_COLUMNS[close[0]], *entries)
                raise TrettenError(cause.fill(heading=quoted(cell), word=word))
        after = header.meanings.index("cards") + 1
        is_free = header.meanings[after : after + 1] in ([None], ["note"], ["winner"])
        self._beside = after if header.separator == "," and is_free else None

    def read(self, rows: GameRows[Row]) -> Game | UnreadableError:
        for column, meaning in enumerate(self._header.meanings):
            if not meaning and any(row.cells[column] for row in rows.rows):
                self._file.omit(self._header.line, self._header.unread(column))
        game = SheetGame(self._file.name, self._given)
        game.add(rows.line, Line("game", value=rows.name or ""))
        if rows.date:
            game.add(rows.line, Line("date", value=rows.date))
        for number, cause in rows.problems:
            game.refuse(number, cause)
        entries = list(self._entries(rows.rows, game))
        if not self._given.players and all(each.action != "players" for each in entries):
            named = [(each.line, each.player) for each in entries if each.player]
            try:
                game.add(rows.line, Line("players", names=seats_by_appearance(named, rows.line)))
            except UnreadableError as error:
                if named or not rows.problems:
                    game.refuse(error.line, error.cause)
                return game.finish()
        labels = set[int]()
        for label, of_hand in groupby(entries, lambda e: 1 if e.hand is None else e.hand):
            hand = list(of_hand)
            if label in labels and not game.problems:
                cause = Message("hand {hand} comes again: keep its rows together", hand=label)
                game.refuse(hand[0].line, cause)
            labels.add(label)
            if hand[-1].hand is not None:
                game.add(hand[0].line, Line("hand"))
            _read_hand(game, hand)
            if (claims := [each for each in hand if each.winner]) and not game.problems:
                self._read_winner(game, claims)
        return game.finish()

    def _read_winner(self, game: SheetGame, claims: Sequence[_Entry]) -> None:
        """A winner that the hand's rows show already adds nothing."""
        session, line = game.session, claims[-1].line
        hand = None if session.waiting else session.hand
        heading = quoted(self._header.cells[self._header.meanings.index("winner")])
        try:
            names = {player_called(each.winner, session.headers.players) for each in claims}
        except TrettenError:
            names = set()
        if len(names) != 1 or (hand and hand.void):
            words = Message(
                "{heading} is not read in a hand that is void, or where it is not one player"
            )
            self._file.omit(claims[0].line, words.fill(heading=heading))
            return
        (name,) = names
        if hand:
            outcome = outcome_of(hand.state)
            if outcome.winner is not None and hand.players[outcome.winner] == name:
                return
            if (
                hand.moves
                and not (hand.over or outcome.finished)
                and hand.state.terms.gap_at is None
            ):
                words = Message(
                    "where nobody goes out, {heading} is taken to mean that moves were missed"
                )
                self._file.omit(line, words.fill(heading=heading))
                game.add(line, Line("gap"))
        game.add(line, Line("winner", names=(name,)))

    def _entries(self, rows: Sequence[Row], game: SheetGame) -> Iterator[_Entry]:
        hand = None
        for row in rows:
            cells = dict(zip(self._header.meanings, row.cells, strict=False))
            if label := cells.get("hand"):
                hand = hand_number(label)
                if hand is None:
                    cause = Message("{cell} is not the number of a hand", cell=quoted(label))
                    game.refuse(row.line, cause)
            player, cards, typed = cells["player"], cells["cards"], cells.get("action", "")
            if typed:
                action = _ACTIONS.get(simplified(typed[:40]).replace(" ", "_"), typed)
            else:
                action = "gap" if cards in ("...", "…") else "play" if player or cards else "note"
            note = "; ".join(self._header.notes(row))
            winner = cells.get("winner", "").strip("-–—?")
            beside = "" if self._beside is None else row.cells[self._beside]
            yield _Entry(row.line, hand, player, action, cards, note, beside, winner)


def _read_hand(game: SheetGame, entries: Sequence[_Entry]) -> None:
    for _, same in groupby(entries, lambda e: e.action if e.action in _A_ROW_EACH else e.line):
        group = list(same)
        at = group[0].line
        try:
            lines = []
            for entry in group:
                at = entry.line
                lines.append(_line(entry, game.session.headers))
                if any(each.names == lines[-1].names for each in lines[:-1]):
                    raise TrettenError(NAMED_TWICE.fill(name=quoted(entry.player)))
            line = _joined(lines)
        except TrettenError as error:
            game.refuse(at, error.message)
            continue
        game.add(group[0].line, line)


def _joined(lines: Sequence[Line]) -> Line:
    """An order keeps its places only if they have a tie, as on a score sheet."""
    names = tuple(name for line in lines for name in line.names)
    left = tuple(count for line in lines for count in line.left)
    points = tuple(each for line in lines for each in line.points)
    places = [place for line in lines for place in line.places]
    if places and (len(places) < len(names) or places != sorted(places)):
        raise TrettenError(Message('give every "out" row its place, the winner first, or none'))
    shared = tuple(places.index(each) + 1 for each in places)
    note = "; ".join(line.note for line in lines if line.note)[:MAX_NOTE]
    line = lines[0]._replace(names=names, left=left, points=points, note=note or None)
    return line._replace(places=shared if len(set(shared)) < len(shared) else ())


def _line(entry: _Entry, headers: Headers) -> Line:
    action = entry.action
    if action not in _ACTIONS.values():
        cause = Message("{cell} is not an action: write play, pass, has or shows")
        typed = action[:40]
        if aside := suggestion(
            typed, _ACTIONS, shown=lambda it: offered_for_slip(typed, it, "spreadsheet.actions")
        ):
            cause = Message("{cell} is not an action{aside}")
        raise TrettenError(cause.fill(cell=quoted(action), aside=aside))
    note = checked_note(entry.note) or None
    if action in ("title", *OF_THE_RULES):
        return Line(cast(Kind, action), value=entry.note or entry.cards)
    if action in ("all_passes", "implied_passes"):
        return Line("passes", value=action.removesuffix("_passes"), note=note)
    if action in ("play", "pass") and is_pass(entry.cards):
        action = "pass"
    elif entry.cards and action not in (*_WITH_CARDS, *_WITH_FIGURES, *_OF_THE_SCORE, "gap"):
        cause = Message("{cell} cannot go with this row's action: mend one")
        raise TrettenError(cause.fill(cell=quoted(entry.cards)))
    if not entry.player and action in (*_A_ROW_EACH, *_OF_THE_SCORE, "has", "shows"):
        raise TrettenError(Message("the player is missing"))
    if action == "players":
        return Line("players", names=(entry.player,), note=note)
    if not headers.players and (entry.player or action != "note"):
        raise TrettenError(Message('the players are not known yet: put the "seat" rows first'))
    player = player_called(entry.player, headers.players) if entry.player else None
    if action == "dealer" and not player:  # a deal of which nothing is known
        return Line("has", headers.players[0], note=note)
    line = Line(cast(Kind, action), player, note=note)
    if player and action in _A_ROW_EACH:
        return _with_figure(line._replace(player=None, names=(player,)), entry.cards, headers)
    if player and action in _OF_THE_SCORE:
        table = Seated(headers.players, headers.lang, headers.rules)
        return score_line(line.kind, player, entry.cards, table)._replace(note=note)
    return _with_cards(line, entry, headers) if action in _WITH_CARDS else line


def _with_figure(line: Line, cell: str, headers: Headers) -> Line:
    if line.kind == "points":
        return line._replace(points=(parse_figure(cell, headers.rules),))
    if not cell and line.kind != "result":
        return line
    if (count := count_in(cell)) is not None:
        return (
            line._replace(left=(count,))
            if line.kind == "result"
            else line._replace(places=(count,))
        )
    if line.kind == "order":
        raise TrettenError(Message("{cell} is not a place, such as 2", cell=quoted(cell)))
    raise TrettenError(Message("{cell} is not a number of cards", cell=quoted(cell)))


def _with_cards(line: Line, entry: _Entry, headers: Headers) -> Line:
    parse = parse_holding if line.kind in ("has", "shows") else parse_cards
    try:
        cards = parse(_AS_NUMBER.sub(r"\1", entry.cards), headers.lang, headers.rules)
    except NotationError:
        if not re.fullmatch(r"\d+[-./ ]+(?:[A-Za-z]{3}\.?|\d+[-./]\d+.*)", entry.cards):
            raise
        cause = Message(
            "{cell} looks like cards that a spreadsheet took for a date:"
            " write them again, with spaces between"
        )
        raise TrettenError(cause.fill(cell=quoted(entry.cards))) from None
    if line.kind == "play" and not cards:
        raise TrettenError(NO_CARDS)
    if line.kind == "trades" and len(cards) > 1:
        raise TrettenError(ONE_CARD_TRADED)
    is_name = entry.beside and players_called(entry.beside, headers.players, False)  # Ada: A♦ A
    with suppress(NotationError):
        if not is_name and any(map(has_suit, parse(entry.beside, headers.lang, headers.rules))):
            cause = Message("{cell} could belong to the cards: write them with no commas")
            raise TrettenError(cause.fill(cell=quoted(entry.beside)))
    return line._replace(cards=cards, typed=entry.cards or None)


def seats_by_appearance(names: Sequence[tuple[int, str]], first_line: int) -> tuple[str, ...]:
    """The players, given each name with its line. Each keeps the spelling that is used most."""
    used = Counter[str]()
    spellings: dict[str, Counter[str]] = {}
    lines: dict[str, int] = {}
    for line, name in names:
        if len(name) > MAX_NAME:
            raise UnreadableError(NAME_TOO_LONG, line=line)
        key = caseless(name)
        used[key] += 1
        spellings.setdefault(key, Counter())[unicodedata.normalize("NFC", name)] += 1
        lines.setdefault(key, line)
        if len(used) > 2 * MAX_PLAYERS:  # too many, even if each is spelled two ways
            break
    spelled = {key: counts.most_common(1)[0][0] for key, counts in spellings.items()}
    people = list(dict.fromkeys(_with_accents(key, used) for key in used))
    if len(people) > MAX_PLAYERS:
        extra = people[MAX_PLAYERS]
        cause = Message(
            "{name} would be one more than the {most} players that a table has: check the names,"
            ' or give each hand its "seat" rows'
        ).fill(name=quoted(spelled[extra]), most=MAX_PLAYERS)
        raise UnreadableError(cause, line=lines[extra])
    for one, other in permutations(people, 2):
        is_slip = used[one] == 1 and _looks_like(unaccented(one), unaccented(other))
        if used[other] >= _OFTEN and (is_slip or one == unaccented(other)):
            cause = Message(
                "{rare} could be a slip for {name}, or another player: mend it,"
                " or name the players with {flag}"
            ).fill(rare=quoted(spelled[one]), name=spelled[other], flag=_PLAYERS)
            raise UnreadableError(cause, line=lines[one])
    players = tuple(spelled[key] for key in people)
    if len(players) < MIN_PLAYERS:
        cause = Message("nobody is named: give the players with {flag}", flag=_PLAYERS)
        if players:
            cause = Message("only {name} is named: give the players with {flag}")
            cause = cause.fill(name=players[0], flag=_PLAYERS)
        raise UnreadableError(cause, line=first_line)
    return players


def _with_accents(name: str, used: Counter[str]) -> str:
    """A stray Bjorn is Bjørn. But Dung and Dũng, both often there, may well be two people."""
    accented = [other for other in used if other != name == unaccented(other)]
    is_stray = len(accented) == 1 and min(used[name], used[accented[0]]) < _OFTEN
    return accented[0] if is_stray else name


def _looks_like(rare: str, usual: str) -> bool:
    if rare[-1:].isdigit():  # Player 1 and Player 2
        return False
    return usual.startswith(rare) or SequenceMatcher(None, rare, usual).ratio() >= _ALIKE
