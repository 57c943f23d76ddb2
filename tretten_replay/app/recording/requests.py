"""What a person at the table may ask of the recorder, beside a score sheet's lines.

Things are looked up with the code that the commands use, and nothing is written for it.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple, cast, get_args

from tretten_replay.app.checking import check
from tretten_replay.app.recording.recording import Mend, Recording
from tretten_replay.app.recording.reports import Audited, Moves, Notice, Report, WholeScore
from tretten_replay.formats.notation import simplified
from tretten_replay.formats.sheet.decider import Accepted
from tretten_replay.formats.sheet.grammar import Seated
from tretten_replay.formats.sheet.lines import parse_line
from tretten_replay.formats.sheet.names import players_called
from tretten_replay.formats.sheet.session import Session
from tretten_replay.formats.vocabulary import any_of, as_keyword, meanings, offered, spellings
from tretten_replay.game.cards import spell
from tretten_replay.game.check import Check
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.events import unnumbered
from tretten_replay.game.names import unaccented
from tretten_replay.game.record.game import Game
from tretten_replay.game.record.replay import replay
from tretten_replay.text.message import Message

Asked = Literal["help", "quit", "players", "moves", "score", "standings", "audit", "check", "mend"]

REQUESTS = meanings("recorder.requests")
_ALONE = ("help", "quit", "players", "standings")
_ON = rf"(?i)(?:^|\s){any_of('recorder.on', str, unaccented)}(?:\s|$)"
_HOW = meanings("recorder.mending")
_UNDO = spellings("recorder.undo")
_BETWEEN_WORDS = re.compile(r"\s*:\s*|\s+")
# For the messages that say what to type.
WORDS = {
    **{asked: offered(f"recorder.requests.{asked}") for asked in get_args(Asked)},
    **{how: offered(f"recorder.mending.{how}") for how in ("delete", "insert")},
    "on": offered("recorder.on"),
    "winner": offered("sheet.results.winner"),
    "result": offered("sheet.results.result"),
}


class Request(NamedTuple):
    asked: Asked
    rest: str = ""


def is_undo(text: str) -> bool:
    """Whether it is the short form that only the prompt takes."""
    return simplified(text) in _UNDO


def in_full(text: str) -> str:
    return "undo" if is_undo(text) else text


def parse_request(text: str, table: Seated) -> Request | None:
    """None for a line of the game. A player called Check keeps `Check 7`; `sjekk 7` checks."""
    for count in (2, 1):
        words = _BETWEEN_WORDS.split(text.strip(), maxsplit=count)
        first, rest = " ".join(words[:count]), "".join(words[count:])
        if asked := REQUESTS.get(as_keyword(simplified(first))):
            break
    if asked is None or (rest and asked in _ALONE):
        return None
    if asked == "score" and rest and _hand_number(rest) is None:
        return None
    if words[1:] and players_called(words[0], table.players):
        with suppress(TrettenError):
            if parse_line(text, table).player:
                return None
    return Request(cast(Asked, asked), rest)


def parse_check(text: str) -> tuple[str, str | None]:
    """The play and the table in `7s on 7h`. None stands for the play to beat now."""
    play, *on = (part.strip(" \"'") for part in re.split(_ON, text, maxsplit=1))
    if not play:
        # Translators: the arguments are the recorder's own words for these, in your language.
        cause = Message('name the cards, as in "{check} 7s" or "{check} 7s {on} 7h"')
        raise TrettenError(cause.fill(**WORDS))
    return play, on[0] if on else None


def parse_mend(text: str) -> Mend:
    """`1.7 Cam: 5D`, `1.7 delete` or `1.7 insert Cam: 5D`, or as `tretten correct` has them."""
    found = re.fullmatch(r"(?i)((?:@|seq ?)?[0-9]+(?:[.,][0-9]+)?):?\s+(.+)", text, re.DOTALL)
    if not found:
        # Translators: the arguments are the recorder's own words for these, in your language.
        cause = Message(
            'name the place and the right line, as in "{mend} 1.7 Cam: 5D", "{mend} 1.7 {delete}"'
            ' or "{mend} 2 {winner} Ada". "{moves}" shows the numbers'
        )
        raise TrettenError(cause.fill(**WORDS))
    at, rest = found.groups()
    if flag := re.fullmatch(r"(.*\S)\s+--(insert|delete)", rest):
        rest = f"{flag[2]} {flag[1]}"
    first, *others = rest.split(maxsplit=1)
    how = _HOW.get(simplified(first).removeprefix("--"))
    rest = "".join(others) if how else rest
    if re.fullmatch(r"""(?:'[^']+'\s*)+|(?:"[^"]+"\s*)+""", rest):
        lines = tuple(part for part in rest.split(rest[0]) if part.strip())
    else:
        lines = (rest,) if rest else ()
    return Mend(at, lines, how == "insert", how == "delete")


def look_up(recording: Recording, request: Request, tried: Accepted | None) -> Iterator[Report]:
    """`tried` has a line that is not stored yet, which is then the latest move to audit."""
    if request.asked == "check":
        yield _check(recording.session, *parse_check(request.rest))
    elif request.asked == "moves":
        yield moves(recording.game(), request.rest)
    elif request.asked == "audit":
        yield from _audit(recording, request.rest, None if request.rest else tried)
    elif request.asked == "score" and (score := recording.score()).hands:
        number = _hand_number(request.rest)
        if number is not None and not 1 <= number <= len(score.hands):
            cause = Message("the hands that are over are 1 to {last}", last=len(score.hands))
            raise TrettenError(cause)
        yield WholeScore(score, number)
    elif request.asked == "standings" and recording.id and (standings := recording.standings()):
        yield standings
    else:
        yield Notice(Message("No hand is finished yet."))


def moves(game: Game, place: str = "") -> Moves:
    result, number = replay(game), _hand_number(place.partition(".")[0])
    if place and number is None:
        # Translators: {moves} is the word to type, in your language.
        cause = Message('write "{moves}" for the latest, or "{moves} 2" for all of hand 2')
        raise TrettenError(cause.fill(**WORDS))
    return Moves(result, None if number is None else result.hand(number))


def _check(session: Session, play: str, on: str | None) -> Check:
    if on is None and (hand := session.hand_in_play) and hand.state.table:
        on = ", ".join(map(spell, hand.state.table.cards))  # as every language reads them
    return check(play, on, session.headers.rules, lang=session.headers.lang)


def _audit(recording: Recording, place: str, tried: Accepted | None) -> Iterator[Report]:
    from tretten_replay.analysis.audit.case_file import audit

    if tried:
        stored = recording.game() if recording.id else None
        events = [*(stored.events if stored else ()), *map(unnumbered, tried.after.written)]
        game = Game(events, broken_seal=stored.broken_seal if stored else None)
        yield Notice(Message("With the line in question, which is not stored or sealed:"))
    else:
        game = recording.game()
    place = place or _latest(game)
    number = _hand_number(place)
    report = audit(game, at=place) if number is None else audit(game, hand=number)
    yield Audited(report, can_mend=not tried)
    if not tried and any(case.repairs for case in report.cases):
        # Translators: {mend} is the word to type, in your language.
        advice = Message('To do that here, type "{mend}" and all that follows the id.')
        yield Notice(advice.fill(**WORDS))


def _hand_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None


def _latest(game: Game) -> str:
    """The last move; or the last hand, if something else came after that."""
    hands = replay(game).hands
    if not hands:
        raise TrettenError(Message("nothing has been played yet"))
    step = next((each for each in reversed(hands[-1].steps) if not each.event.derived), None)
    return f"{len(hands)}.{step.move}" if step and step.move else str(len(hands))
