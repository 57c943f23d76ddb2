"""Games as one spreadsheet in the moves layout, which reads back as the same moves and results."""

import codecs
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, zip_longest

from tretten_replay.formats.figures import written_figure
from tretten_replay.formats.sheet.grammar import Line
from tretten_replay.formats.sheet.writing import (
    THE_SEAL,
    Losses,
    after_verb,
    lines_of_step,
    lost_from,
    walk,
    written_cards,
    written_rules,
)
from tretten_replay.formats.spreadsheet.cells import csv_line
from tretten_replay.formats.vocabulary import Language, first_word
from tretten_replay.game.record.game import Game
from tretten_replay.game.record.replay import HandReplay, Replay, replay
from tretten_replay.game.record.steps import Step
from tretten_replay.game.record.summary import hand_dates
from tretten_replay.text.message import Message

_COLUMNS = (
    "headings.game", "headings.date", "headings.hand", "move_headings.player",
    "move_headings.action", "move_headings.cards", "headings.note",
)  # fmt: skip
_LOSSES: Losses = {
    THE_SEAL: lambda event: event.hash,
    Message("times of day"): lambda event: event.at and len(event.at) > len("2026-03-14"),
    Message("what was written before each correction"): lambda event: event.type == "correction",
    Message("which move a note is about"): lambda event: event.type == "note" and event.of,
}


def spreadsheet_lines(
    games: Iterable[Game], lost: set[str], lang: Language = "en"
) -> Iterator[bytes]:
    """The file, a line at a time. `lost` gains a phrase for each thing that it cannot carry."""
    headings = [first_word(f"spreadsheet.{column}", lang) for column in _COLUMNS]
    yield codecs.BOM_UTF8 + csv_line(headings).encode()  # without the mark, Excel sees no UTF-8
    for game in games:
        result, game_id, date = replay(game), game.id, game.date
        lost.update(_left_out(result))
        for hand, line in _lines(result):
            for cells in _rows(line, lang):
                yield csv_line((game_id, date, hand, *cells)).encode()


def _rows(line: Line, lang: Language) -> Iterator[tuple[str, str, str, str]]:
    """The player, the action, the cards and the note. Each name in a list has a row."""
    kind = f"{line.value}_passes" if line.kind == "passes" else line.kind
    action = first_word(f"spreadsheet.actions.{kind}", lang)
    cards = written_cards(line.cards, lang, bare=False)
    if line.kind == "pass":
        cards = first_word("cards.pass", lang)
    if said := after_verb(line, lang, lang):
        yield line.player or "", action, said, ""
        return
    figures = map(written_figure, line.left or line.places or line.points)
    for name, figure in zip_longest(line.names or [line.player or ""], figures):
        yield name, action, figure or cards, line.note or ""


def _lines(result: Replay) -> Iterator[tuple[int | None, Line]]:
    """Each with the number of its hand."""
    game = result.game
    seating = game.hands[0].players if game.hands else game.players
    if game.started.title:
        yield None, Line("title", note=game.started.title)
    yield None, Line("rules", note=written_rules(game.rules))
    yield None, Line("players", names=seating)
    notes, hands = walk(result, seating, _step_lines)
    yield from ((None, note) for note in notes)
    for hand, headers, lines, notes in hands:
        if all(line.kind == "note" for line in lines):
            headers.append(Line("dealer"))  # a deal of which nothing is known
        ending = [Line("misdeal")] if hand.void else []
        yield from ((hand.hand, line) for line in (*headers, *lines, *notes, *ending))


def _step_lines(hand: HandReplay) -> Iterator[tuple[Step, list[Line]]]:
    # Nothing here says that a trick was won, so the passes that such a claim implied are written.
    entries = hand.record.entries
    claims = {index for index, event, _ in entries if event.type == "trick_won"} - {
        index
        for (index, event, _), (after, following, _) in pairwise(entries)
        if event.derived and following.type == "play" and after not in hand.record.taken_back
    }
    results = _result_lines(hand)
    for step in hand.steps:
        event = step.event
        if event.type == "hand_over":
            yield step, results.pop(step.at, [])
        elif (
            (step.implied and step.at not in claims)
            or (step.taken_back and not step.move)
            or (event.type == "trade" and event.derived)
        ):
            yield step, []
        else:
            yield step, lines_of_step(step, hand.players)


def _result_lines(hand: HandReplay) -> dict[int, list[Line]]:
    """The results as they were written, by index. Of two of one kind only the later is kept,
    since a second would begin another hand."""
    by_index = defaultdict[int, list[Line]](list)
    latest: dict[str, tuple[int, Line]] = {}
    for step in hand.steps:
        if step.event.type == "hand_over" and not (step.event.derived or step.taken_back):
            for line in lines_of_step(step, hand.players):
                if line.kind == "end":
                    by_index[step.at].append(line)
                else:
                    latest[line.kind] = step.at, line
    for index, line in latest.values():
        by_index[index].append(line)
    return by_index


def _left_out(result: Replay) -> Iterator[str]:
    game = result.game
    yield from lost_from(game.events, _LOSSES)
    if set(hand_dates(game)) - {game.date}:
        yield Message("a game's later dates")
    if game.faults:
        yield Message("findings about the seal and the numbering")
    if any(hand.deal is None for hand in game.hands):
        yield Message("that a deal was never written")
    if any(_is_unfounded_claim(step, hand) for hand in result.hands for step in hand.steps):
        yield Message("claims of a trick or a result that the moves do not bear out")


def _is_unfounded_claim(step: Step, hand: HandReplay) -> bool:
    if step.event.type == "trick_won":
        return step.verdict.is_finding or step.after != step.before
    if step.event.type != "hand_over" or not step.verdict.is_finding:
        return False
    # A result that was refused as a whole is judged part by part when it is read back.
    return bool(step.event.derived or lines_of_step(step, hand.players)[1:])
