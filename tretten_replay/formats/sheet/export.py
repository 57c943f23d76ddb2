"""A game's corrected line as a score sheet."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from tretten_replay.formats.notation import simplified
from tretten_replay.formats.reading import InputFile
from tretten_replay.formats.sheet.grammar import Line, Seated
from tretten_replay.formats.sheet.lines import parse_line
from tretten_replay.formats.sheet.reader import read_sheet
from tretten_replay.formats.sheet.writing import (
    THE_SEAL,
    Losses,
    lines_of_step,
    lost_from,
    sheet_lines,
    spelled,
    walk,
    written_rules,
)
from tretten_replay.formats.vocabulary import Language
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.record.game import Game
from tretten_replay.game.record.replay import HandReplay, Replay, replay
from tretten_replay.game.record.steps import Step
from tretten_replay.game.record.summary import day_set_by, hand_dates
from tretten_replay.game.scoring.hand_score import score_hand
from tretten_replay.text.message import Message, Plural
from tretten_replay.text.words import listed

_HANDS_NAMED = 5
_BLANK = Line("divider")


def sheet_text(game: Game, lost: set[str], lang: Language = "en") -> str:
    """`lost` gains what a sheet cannot carry, and any hand that comes out otherwise read back."""
    result = replay(game)
    table = Seated(tuple(game.people), lang, game.rules, in_hand=True)
    lines = [_spelled(line, table) for line in sheet_lines(list(_lines(result, lang)))]
    lost.update(_left_out(game), _differences(result, lines))
    return "".join(f"{line}\n" for line in lines)


def _spelled(line: Line, table: Seated) -> str:
    """With the English keyword where the language's own would be taken for a player's name."""
    text = spelled(line, table.lang)
    with suppress(TrettenError):
        if table.lang == "en" or line.kind == "play" or parse_line(text, table).kind == line.kind:
            return text
    return spelled(line, "en", letters=table.lang)


def _lines(result: Replay, lang: Language) -> Iterator[Line]:
    game = result.game
    yield Line("game", value=game.id)
    if game.started.title:
        yield Line("title", value=game.started.title)
    if date := game.date:
        yield Line("date", value=date)
    yield Line("players", names=game.players)
    yield Line("rules", value=written_rules(game.rules))
    yield Line("language", value=lang)
    # A hand's number would read as a play by somebody called Hand.
    numbered = not any(simplified(name) == "hand" for name in game.people)
    notes, hands = walk(result, game.players, partial(_step_lines, game))
    yield from notes
    begun = True  # until its deal is written, the hand above would take the next one's headers
    for hand, headers, lines, notes in hands:
        if (day := day_set_by(hand.record.deal)) and day != date:
            date = day
            headers.insert(0, Line("date", value=day))
        heading = Line("hand", value=str(hand.hand) if numbered else "")
        yield from [_BLANK, *headers, heading] if begun else [_BLANK, heading, *headers]
        yield from lines
        if hand.void:
            yield Line("misdeal")
        yield from notes
        begun = hand.void or any(
            each.kind not in ("dealer", "has", "stands", "note") for each in lines
        )


def _step_lines(game: Game, hand: HandReplay) -> Iterator[tuple[Step, list[Line]]]:
    results = set[str]()
    for step in hand.steps:
        lines = sheet_lines(lines_of_step(step, hand.players)) if _is_written(game, step) else []
        if step.event.type == "hand_over":
            # A second result line of one kind would begin another hand.
            lines = [line for line in lines if line.kind not in results]
            results.update(line.kind for line in lines)
        yield step, lines


def _is_written(game: Game, step: Step) -> bool:
    if not step.implied:
        return not step.event.derived and (bool(step.move) or not step.taken_back)
    # A sheet has no line for a trick won, so the passes that one implied are spelled out,
    # unless the winner's next lead implies them just as well.
    cause, state = game.events[step.at], step.before
    leads_next = cause.derived and state.holding >> state.owner & 1
    return cause.type == "trick_won" and not step.taken_back and not leads_next


def _left_out(game: Game) -> Iterator[str]:
    if game.fingerprint:
        yield THE_SEAL
    if game.amendments.corrections:
        yield Message("what was corrected")
    days = {None, game.date, *hand_dates(game)}
    losses: Losses = {
        Message("times"): lambda event: event.at not in days,
        Message("which move a note is on"): lambda event: event.type == "note" and event.of,
        Message("written trick winners"): lambda e: e.type == "trick_won" and not e.derived,
    }
    yield from lost_from([event for _, event, _ in game.amendments.line], losses)


def _differences(result: Replay, lines: list[str]) -> Iterator[str]:
    again, *others = read_sheet(enumerate(lines, 1), InputFile("sheet"))
    if not isinstance(again, Game) or others:
        why = str(again) if isinstance(again, Game) else again.message
        yield Message("enough to be read back ({why})", why=why)
        return
    hands = replay(again).hands
    written = result.hands
    if len(hands) == len(written) - 1 and not written[-1].record.entries:
        written = written[:-1]
        yield Message("a last hand with nothing in it")
    differing = [
        str(hand.hand)
        for place, hand in enumerate(written)
        if place >= len(hands) or _essence(hand) != _essence(hands[place])
    ]
    if differing:
        more = [Message("more")] if differing[_HANDS_NAMED:] else []
        yield Plural(
            "the exact moves or result of hand {hands}",
            "the exact moves or result of hands {hands}",
            len(differing),
            hands=listed([*differing[:_HANDS_NAMED], *more]),
        )


def _essence(hand: HandReplay) -> object:
    moves = [
        (step.seat, getattr(step.event, "cards", ()), step.taken_back) for step in hand.move_steps
    ]
    outcome = hand.outcome if hand.finished or moves else None
    return hand.players, moves, outcome, hand.tricks, hand.void, score_hand(hand).points
