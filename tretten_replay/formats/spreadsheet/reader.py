"""Reading a table of moves or of results: the rows above its header, and then its games."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from tretten_replay.formats.reading import InputFile
from tretten_replay.formats.sheet.grammar import (
    HEADERS,
    Line,
    Seated,
    offered_keyword,
    written_keyword,
)
from tretten_replay.formats.sheet.headers import Headers, header_meant
from tretten_replay.formats.sheet.lines import is_header, parse_line
from tretten_replay.formats.spreadsheet.cells import UNKNOWN, Row, cells_of, rows_of
from tretten_replay.formats.spreadsheet.columns import check_columns, whole_moves
from tretten_replay.formats.spreadsheet.games import GameRows, games_of, rows_of_moves
from tretten_replay.formats.spreadsheet.header import (
    HEADER_WITHIN,
    MOVE_COLUMNS,
    NO_HEADER,
    Header,
    header_among,
    heading_word,
    is_numbers_line,
    is_setting,
    unmarked,
)
from tretten_replay.formats.spreadsheet.layouts import Layouts, bare_date
from tretten_replay.formats.spreadsheet.meaning import Meaning, meaning_in, meaning_said
from tretten_replay.formats.spreadsheet.moves import MovesLayout
from tretten_replay.formats.spreadsheet.results import read_results
from tretten_replay.game.errors import TrettenError, UnreadableError
from tretten_replay.game.record.game import Game
from tretten_replay.text.message import Flag, Message
from tretten_replay.text.quoting import quoted

_LABELS = ("date", "game", "title")  # no verdict rests on these, so a bad one spoils nothing
_NO_CONTENT = ("#", "```", "sep=")  # a remark, Markdown's fence and Excel's separator


class _Titles(NamedTuple):
    headers: Headers
    lines: dict[str, int]  # where each kind of header was given
    said: Meaning
    others: tuple[str, ...] = ()


_Row = TypeVar("_Row")
_Found = tuple[GameRows[Any], Game | UnreadableError]


def is_table(rows: Sequence[Row]) -> bool:
    """Whether `read_rows` would find results or moves in rows that begin so."""
    header = header_among([row for row in rows[: 20 * HEADER_WITHIN] if any(row.cells)])
    if header and header.shape == "grid" and not header.names_winners:
        # A list of players, or their standings, is none.
        return "player" not in (MOVE_COLUMNS.get(heading_word(cell)) for cell in header.cells[:2])
    return header is not None


def read_rows(rows: Iterable[Row], file: InputFile) -> Iterator[Game | UnreadableError]:
    """Each game, or in its place all the reasons that it cannot be read.

    A problem that spoils the rest of the rows is raised. A line such as `Rules: southern`
    above the header is a row of one cell or two.
    """
    rows = (row for row in rows if any(row.cells))
    head = list(islice(rows, HEADER_WITHIN))
    if not (header := header_among(head)):
        raise file.error(NO_HEADER, head[0].line if head else None)
    at = next(at for at, row in enumerate(head) if row.cells is header.cells)
    yield from _read_table(head[:at], header, chain(head[at + 1 :], rows), file)


def read_spreadsheet(
    lines: Iterator[str], header: Header, file: InputFile
) -> Iterator[Game | UnreadableError]:
    """As `read_rows`, for a CSV file's lines."""
    above = [
        Row(number, _title_cells(line, header.separator))
        for number, line in enumerate(islice(lines, header.line - 1), 1)
    ]
    next(lines)
    body = rows_of(lines, header.separator, file.name, header.line + 1)
    yield from _read_table(above, header, (unmarked(row, header.separator) for row in body), file)


def _read_table(
    above: Sequence[Row], header: Header, body: Iterator[Row], file: InputFile
) -> Iterator[Game | UnreadableError]:
    titles = _read_titles(above, header, file)
    given = titles.headers._replace(id=None, date=None)
    seen = Counter[tuple[str, str | None]]()
    ids = set[str]()
    try:
        if file.players and not given.players:
            given = given.with_line(Line("players", names=tuple(file.players)))
        found = (_moves if header.has_moves else _results)(header, body, titles, given, file)
    except UnreadableError:
        raise
    except TrettenError as error:
        raise file.error(error.message, header.line) from None
    for rows, game in found:
        if isinstance(game, Game):
            seen[game.id, rows.date] += 1
            game = _with_own_id(game, rows, seen[game.id, rows.date], ids)
            ids.add(game.id)
        yield game


def _moves(
    header: Header, body: Iterator[Row], titles: _Titles, given: Headers, file: InputFile
) -> Iterator[_Found]:
    check_columns(header)
    layout = MovesLayout(header, given, file)
    seen = set[tuple[str, str | None]]()

    def read(rows: GameRows[Row]) -> _Found:
        if rows.name and (rows.name, rows.date) in seen:
            cause = Message("the game {name} comes again: keep its rows together")
            rows.problems.append((rows.line, cause.fill(name=quoted(rows.name))))
        if isinstance(game := layout.read(rows), Game):
            seen.add((game.id, rows.date))
        return rows, game

    moves = rows_of_moves(whole_moves(body, header, given, file), header, file)
    return map(read, _titled(games_of(moves, given.lang), titles, file))


def _results(
    header: Header, body: Iterator[Row], titles: _Titles, given: Headers, file: InputFile
) -> Iterator[_Found]:
    layouts = Layouts(
        given, replace(file, numbers=titles.said.numbers, running=titles.said.running)
    )

    def headings() -> Iterator[str]:
        yield from (layouts.said, *titles.others)

    games = _titled(games_of(layouts.hands(header, body), given.lang), titles, file)
    return read_results(games, titles.said, headings(), given, file)


def _titled(
    games: Iterator[GameRows[_Row]], titles: _Titles, file: InputFile
) -> Iterator[GameRows[_Row]]:
    """With the id and the date from above the header, which holds until a row has one."""
    day = titles.headers.date
    for number, rows in enumerate(games):
        if day and number == 0 and rows.date not in (None, day):
            words = Message("this date is not read: the rows have their own")
            file.omit(titles.lines["date"], words)
        day = None if rows.date else day
        rows.name = rows.name or titles.headers.id
        rows.date = None if rows.date == UNKNOWN else rows.date or day
        yield rows


def _with_own_id(game: Game, rows: GameRows[Any], copy: int, taken: set[str]) -> Game:
    """Game 1 of another evening, or the same table back later that day, is another game."""
    if game.id not in taken:
        return game
    own = f"{game.id}-{rows.date}" if copy == 1 and rows.date else f"{game.id}-{copy}"
    while own in taken:
        own += "+"
    started = game.events[0].model_copy(update={"id": own})
    return Game([started, *game.events[1:]], source=game.source, lines=game.lines)


def _read_titles(rows: Iterable[Row], header: Header, file: InputFile) -> _Titles:
    """The rows above the header. Each is read as a score sheet's header, or is named."""
    titles = _Titles(Headers.assumed_for(file), {}, Meaning(file.numbers, file.running))
    for number, row in rows:
        cells = list(filter(None, row))
        is_remark = header.separator != "|" and "".join(cells).startswith("# ")
        if not (header.has_moves or is_remark or ":" in "".join(cells[:1])) and bare_date(cells):
            cells = [f"{written_keyword('date')} {bare_date(cells)}"]
        if cells and cells[0].startswith("#") and is_header(cells[0].lstrip("# ")):
            words = Message("{text} is a remark, and is not read as a header")
            file.omit(number, words.fill(text=quoted(cells[0])))
        if not cells or cells[0].startswith(_NO_CONTENT):
            continue
        try:
            titles = _with_row(titles, number, cells, header, file)
        except TrettenError as error:
            raise file.error(error.message, number) from None
    return titles


def _title_cells(line: str, separator: str) -> list[str]:
    """The rules are one text, whether they were typed so or saved from one cell or two."""
    if not is_setting(line):
        return [cell.strip(' \t"\r\n') for cell in line.split(separator)]
    text = line.strip(f"{separator} \t\r\n")
    if text.startswith('"') or text.partition(":")[2].lstrip().startswith(f'{separator}"'):
        text = separator.join(cells_of(text, separator))
    label, _, value = text.partition(":")
    return [f"{label}: {value.lstrip(f'{separator} ')}"]


def _with_row(
    titles: _Titles, number: int, cells: list[str], header: Header, file: InputFile
) -> _Titles:
    text, given = ", ".join(cells).replace(":,", ":", 1), titles.headers
    if is_numbers_line(text) and not header.has_moves:
        said = meaning_said(text.partition(":")[2])
        if said.numbers and file.numbers not in (None, said.numbers):
            words = Message("{text} holds here, whatever {flag} says")
            file.omit(number, words.fill(text=quoted(text), flag=Flag("numbers")))
        numbers, running = titles.said
        return titles._replace(said=Meaning(said.numbers or numbers, said.running or running))
    if not is_header(text):
        titles = titles._replace(others=(*titles.others, text))
        if any(meaning_in(text)) and not header.has_moves:
            return titles
        file.omit(number, _why_unread(text, header_meant(" ".join(cells))))
        return titles
    line = parse_line(text, Seated((), given.lang, given.rules))
    if line.kind == "game" and {"game", "date"} & set(header.meanings):
        words = Message("{text} is not read: the columns tell the games apart")
        file.omit(number, words.fill(text=quoted(text)))
        return titles
    try:
        given = given.with_line(line)
    except TrettenError as error:
        if line.kind not in _LABELS:
            raise
        words = Message("{text} is not read: {why}", text=quoted(text), why=error.message)
        file.omit(number, words)
        return titles
    if earlier := titles.lines.get(line.kind):
        words = Message("this row is not read: line {line} takes its place", line=number)
        file.omit(earlier, words)
    return titles._replace(headers=given, lines=titles.lines | {line.kind: number})


def _why_unread(text: str, meant: str | None) -> str:
    if meant == "rules":  # to go on without them would accuse someone falsely
        cause = Message(
            '{text} cannot be read as a header: did you mean "Rules:"?'
            " If it is a remark, put # before it"
        )
        raise TrettenError(cause.fill(text=quoted(text)))
    if meant and meant in HEADERS:
        words = Message('{text} is not read: did you mean "{keyword}"?')
        return words.fill(text=quoted(text), keyword=offered_keyword(meant))
    return Message('{text} is not read: to keep it, put "Title:" before it', text=quoted(text))
