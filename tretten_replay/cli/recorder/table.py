"""Recording for a person at the table: a line, an echo, and a question only when one is needed."""

from collections.abc import Sequence
from contextlib import suppress

from tretten_replay.cli.recorder.narrator import Narrator
from tretten_replay.cli.recorder.pipe import acknowledge
from tretten_replay.cli.recorder.prompt import Prompt
from tretten_replay.formats.notation import parse_holding, simplified
from tretten_replay.formats.scorer import Scorer
from tretten_replay.formats.sheet_events import WhoseMoveError
from tretten_replay.formats.sheet_hand import OpenHand
from tretten_replay.formats.sheet_lines import Line, is_header, parse_line
from tretten_replay.formats.sheet_names import player_called, written_name
from tretten_replay.game.errors import NotationError, TrettenError
from tretten_replay.game.events import Deal
from tretten_replay.game.messages import counted
from tretten_replay.game.results import outcome_of
from tretten_replay.game.steps import Step
from tretten_replay.game.turns import next_leader
from tretten_replay.game.verdicts import kind_of
from tretten_replay.recording import Recording
from tretten_replay.store.errors import ConflictError
from tretten_replay.views import recorder as view
from tretten_replay.views.short_names import short_names
from tretten_replay.views.styles import FOUL, QUIET, words

_HELP, _QUIT = ("?", "help", "hjelp"), ("quit", "exit", "avslutt")
_AT_A_FOUL = "Or type the right line. If the line before was the wrong one: Enter, then u"
_ANSWERS = {"stands": "s", "keep": "s", "back": "b", "taken back": "b", "lead": "l", "gap": "g"}


class TableSession:
    def __init__(self, recording: Recording, aside: bool, as_json: bool) -> None:
        self._recording, self._as_json = recording, as_json
        self._narrator, self._prompt = Narrator(aside), Prompt(aside)
        self._typed_ahead = ""  # an answer that turned out to be the next line
        self._offered: int | None = None  # the deal of the last hand whose leftovers were asked for

    def run(self) -> None:
        """Until the person stops. Every line has been stored by then."""
        with self._prompt.holding_keys(), suppress(EOFError, KeyboardInterrupt):
            if not self._scorer.headers.players:
                self._ask_players()
            headers = self._scorer.headers
            opening = f"{', '.join(headers.players)} · {headers.rules.name} · ? for help"
            self._narrator.show(words(opening, QUIET))
            while simplified(text := self._next_line()) not in _QUIT:
                try:
                    self._take(text)
                except ConflictError:
                    raise
                except TrettenError as error:
                    self._narrator.say(f"✗ Not recorded: {error}", FOUL)

    @property
    def _scorer(self) -> Scorer:
        return self._recording.scorer

    def _ask_players(self) -> None:
        last = self._recording.store.last_players()
        status = "Their names in seat order, clockwise, with commas between"
        if last:
            status = f"Enter keeps last time's: {', '.join(last)} (Up edits them)"
            self._prompt.offer(_names(last))
        self._prompt.completer.names = last
        while not self._scorer.headers.players:
            text = self._prompt.ask("Players", status) or _names(last)
            line = Line("players", value=text.partition(":")[2] if is_header(text) else text)
            try:
                self._scorer.headers = self._scorer.headers._replace(people=last).with_line(line)
            except TrettenError as error:
                self._narrator.say(f"✗ {error}", FOUL)

    def _next_line(self) -> str:
        if self._typed_ahead:
            text, self._typed_ahead = self._typed_ahead, ""
            return text
        scorer = self._scorer
        hand, headers = scorer.hand, scorer.headers
        self._prompt.completer.names = scorer.seated.players
        if hand is None or not scorer.in_hand:
            hand = OpenHand.dealt(hand, headers.players, 0, Deal(), headers.rules)
        turn = view.turn_line(hand.state, hand.players)
        question = turn if hand.latest else f"Hand {hand.number}, {turn}"
        return self._prompt.ask(question, view.cards_left_line(hand.state, hand.players))

    def _take(self, text: str) -> None:
        plain = simplified(text)
        if plain in _HELP:
            self._narrator.show(*(words(line) for line in view.HELP.splitlines()))
        elif plain.rstrip(":") in ("players", "spillere"):
            now = _names(self._scorer.headers.players)
            if names := self._prompt.ask("Players", "In seat order, clockwise", default=now):
                self._take(f"Players: {names}")
        else:
            # A paste may hold several lines.
            for each in ("undo" if plain == "u" else text).splitlines():
                self._record(parse_line(each.strip(), self._scorer.seated))

    def _record(self, line: Line) -> None:
        before = self._scorer
        try:
            after = before.take(line)
        except WhoseMoveError:
            if not (named := self._whose(line)):
                return
            line, after = named, before.take(named)
        steps = self._recording.steps_to(after)
        if wrong := [step for step in steps if step.verdict.is_finding]:
            self._narrator.echo(steps, after.hand)
            if not (lines := self._settle(line, wrong[-1])):
                return
            after = before.take(*lines)
            steps = [] if lines[0] is line else self._recording.steps_to(after)
        stored = self._recording.keep(after)
        if self._as_json:
            acknowledge(stored)
        if self._narrator.line_stored(self._recording, before, steps):
            self._ask_leftovers()

    def _whose(self, line: Line) -> Line | None:
        answer = self._prompt.ask("Whose move?", "A first letter is enough. Enter drops the line")
        if ":" in answer:
            self._typed_ahead = answer
        elif answer:
            return line._replace(player=player_called(answer, self._scorer.seated.players))
        return None

    def _settle(self, line: Line, step: Step) -> Sequence[Line]:
        """The lines to record for a move with a finding; none if it was a typo."""
        choices = self._choices(line, step)
        offered = ", ".join(f"{meaning} ({key})" for key, (meaning, _) in choices.items())
        while True:
            answer = self._prompt.ask(f"Typo (Enter), {offered}?", _AT_A_FOUL)
            key = _ANSWERS.get(simplified(answer), simplified(answer))
            if key in choices:
                return choices[key][1]
            if key not in ("t", "y", "n", *_ANSWERS.values()):
                break
            self._narrator.say("Choose one of these. For a ten, type 10.", QUIET)
        self._narrator.say("Dropped, as a typo.", QUIET)
        if key not in ("", "typo", "u", "undo", "angre"):
            self._typed_ahead = answer
        return ()

    def _choices(self, line: Line, step: Step) -> dict[str, tuple[str, Sequence[Line]]]:
        assert step.verdict.code is not None
        if kind_of(step.verdict.code) == "record":
            # No ruling: the mistake may be in an earlier line, and is still to be found.
            return {"s": ("or save it as it is", [line])}
        choices: dict[str, tuple[str, Sequence[Line]]] = {"s": ("stands", [line, Line("stands")])}
        hand = self._scorer.hand
        if step.move:
            choices["b"] = ("taken back", [line, Line("takes_back")])
        if line.kind != "play" or not hand or not self._scorer.in_hand or not hand.state.table:
            return choices
        leader = hand.players[next_leader(hand.state, hand.state.owner) or 0]
        passes = [Line("pass")] * hand.state.answerers.bit_count()
        lead = [*passes, line._replace(player=leader)]
        if line.player in (None, leader) and self._is_sound(lead):
            choices["l"] = (f"{short_names([leader])[0]} led it", lead)
        elif line.player and self._is_sound([Line("gap"), line]):
            choices["g"] = ("moves were missed", [Line("gap"), line])
        return choices

    def _is_sound(self, lines: Sequence[Line]) -> bool:
        steps = self._recording.steps_to(self._scorer.take(*lines))
        return not any(step.verdict.is_finding for step in steps)

    def _ask_leftovers(self) -> None:
        hand = self._scorer.hand
        if hand is None or hand.void or not hand.moves or self._offered == hand.seq:
            return
        outcome, known = outcome_of(hand.state), hand.state.cards.in_full()
        for seat, left in enumerate(outcome.left if outcome.finished else ()):
            if left and len(known.held(seat)) < left:
                self._offered = hand.seq
                if not self._ask_leftover(hand.players[seat], left):
                    return

    def _ask_leftover(self, name: str, left: int) -> bool:
        """False if the person skips it, or goes on with something else."""
        headers = self._scorer.headers
        while answer := self._prompt.ask(
            f"{short_names([name])[0]}'s {counted(left, 'card')} left (Enter skips)"
        ):
            try:
                cards = parse_holding(answer, headers.lang, headers.rules)
            except NotationError as error:
                if self._is_line(answer):
                    self._typed_ahead = answer
                    break
                self._narrator.say(f"✗ Not recorded: {error}", FOUL)
                continue
            if len(cards) == left:
                self._record(Line("shows", name, cards, typed=answer))
                return not self._typed_ahead
            self._narrator.say(f"✗ Not recorded: that is {counted(len(cards), 'card')}", FOUL)
        return False

    def _is_line(self, text: str) -> bool:
        with suppress(TrettenError):
            return bool(parse_line(text, self._scorer.seated))
        return simplified(text) in (*_HELP, *_QUIT, "u", "players", "spillere")


def _names(names: Sequence[str]) -> str:
    return ", ".join(map(written_name, names))
