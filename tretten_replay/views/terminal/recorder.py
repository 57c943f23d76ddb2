"""The recorder's reports and questions in words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from tretten_replay.analysis.standings.results import Standings
from tretten_replay.app.amending.amend import Amended
from tretten_replay.app.recording import reports, table
from tretten_replay.app.recording.follow_ups import AskCounts, AskLeftovers, AskOrder
from tretten_replay.app.recording.new_table import AskPlayers, AskSameRules, AskSetting
from tretten_replay.app.recording.running_score import Scored
from tretten_replay.formats.notation import bare_cards
from tretten_replay.formats.sheet.decider import Choice, Question
from tretten_replay.formats.sheet.headers import Headers
from tretten_replay.formats.sheet.open_hand import OpenHand
from tretten_replay.formats.sheet.session import Session, Undo
from tretten_replay.formats.vocabulary import Language, language_name, offered, offered_key
from tretten_replay.game.check import Check
from tretten_replay.game.events import SCORE_LINES, Deal, Note, Ruling
from tretten_replay.game.play.state import Phase
from tretten_replay.game.record.replay import HandReplay
from tretten_replay.game.record.verdict_words import explain
from tretten_replay.game.scoring.scorecard import Score
from tretten_replay.text.message import Layout, Message, Plural, capitalised, joined
from tretten_replay.text.words import either, listed
from tretten_replay.views import score as scores
from tretten_replay.views.asking import SETTING_CHOICES, SETTING_QUESTIONS, follow_up_question
from tretten_replay.views.grid import Grid
from tretten_replay.views.recorder import (
    LINES,
    RULINGS,
    header_changed,
    one_by_one,
    played_for,
    reading,
    told,
    twos_in_question,
    undone,
)
from tretten_replay.views.short_names import short_name, short_names
from tretten_replay.views.story import Story
from tretten_replay.views.summaries import finding_line, result_sentence
from tretten_replay.views.terminal.grids import wrapped_grid
from tretten_replay.views.terminal.recorder_help import help_lines
from tretten_replay.views.terminal.replay import MoveList
from tretten_replay.views.terminal.score import ScoreTable
from tretten_replay.views.terminal.styles import DOUBT, FOUL, GOOD, HEADING, QUIET, dotted, words

_RECENT_HANDS, _RECENT_LINES = 4, 10
_HAND, _RESULT = Message("Hand {hand}"), Message("Hand {hand}: {result}")
_SETTING_HINTS = {
    "rules": Message("Choose a number. Enter is Tretten, and just counts the cards left"),
    "scoring": Message("Choose a number. Enter is the first"),
    "stake": Message("Such as 5 kr or 1000 đ. Enter plays for points alone"),
}
_CHOICES = {
    "stands": Message("stands"),
    "save": Message("or save it as it is"),
    "taken_back": Message("taken back"),
    "led": Message("{name} led it"),
    "gap": Message("moves were missed"),
}
_NEWS = {
    "correction": Message("Someone else corrected the record."),
    "ruling": Message("Someone else made a ruling."),
    "note": Message("Someone else noted: {text}"),
}
_CHECKED = {
    True: (Message("Yes."), GOOD),
    False: (Message("No."), FOUL),
    None: (Message("Undecided."), DOUBT),
}


def report_view(report: reports.Told, letters: Language) -> Sequence[RenderableType]:
    match report:
        case reports.Echo():
            return list(_echo(report, letters))
        case reports.Notice(message, is_error):
            return [_said(_marked("✗", message), FOUL) if is_error else _said(message, QUIET)]
        case Undo():
            return [_said(undone(report))]
        case Ruling():
            return [_said(RULINGS[report.decision])]
        case Note():
            return [_said(Message("Noted: {text}", text=report.text), QUIET)]
        case reports.HeaderChanged():
            return [_said(header_changed(report))]
        case reports.HandEnded():
            return _hand_ended(report)
        case Scored():
            return list(_scored(report))
        case reports.WholeScore(score, number):
            return list(_explained(score, number) if number else _whole(score))
        case reports.Leaving(score):
            return [Text(), *_whole(score, _RECENT_HANDS), Text()]
        case Standings():
            return [_standings(report)]
        case reports.News():
            return [_said(each, DOUBT) for each in _news(report, letters)]
        case Headers():
            return [words(joined(" · ", [_setting(report), Message("? for help")]), QUIET)]
        case reports.Help():
            return [words(line) for line in help_lines()]
        case reports.Moves():
            return _moves(report)
        case Check():
            answer, style = _CHECKED[report.legal]
            why = Layout("{why}.", why=capitalised(report.message))
            return [
                _indented(words(Layout("{answer} ", answer=answer), f"bold {style}") + words(why))
            ]
        case Amended():
            return list(_mended(report))
        case _:
            assert_never(report)


def ask_view(ask: table.Ask, letters: Language) -> tuple[str, str]:
    """The question, and the hint above it."""
    match ask:
        case table.AskLine(hand):
            if hand.latest:
                return _turn(hand, letters), _cards_left(hand)
            return _next_hand(hand, letters)
        case table.AskChoice():
            return _choices(ask)
        case AskOrder():
            hint = Message("Best first; first letters will do, and = is a tie. Enter skips")
            return follow_up_question(ask), hint
        case AskCounts():
            hint = Message("A number for each, in that order. Enter skips")
            return follow_up_question(ask), hint
        case AskLeftovers():
            return _leftovers(ask)
        case AskSetting(header, choices):
            menu = (joined("  ", [str(n), SETTING_CHOICES[c]]) for n, c in enumerate(choices, 1))
            return SETTING_QUESTIONS[header], joined("\n", [*menu, _SETTING_HINTS[header]])
        case AskPlayers(last):
            hint = Message("Their names in seat order, clockwise, with commas between")
            kept = Message("Enter keeps last time's: {setting} (Up edits the names)")
            return Message("Players"), kept.fill(setting=_setting(last)) if last else hint
        case table.AskSeating():
            return Message("Players"), Message("In seat order, clockwise")
        case AskSameRules(last):
            # Translators: {language} is its name in your language, and {key} what to type for no.
            same = Message("As last time, {rules} rules, in {language}? yes (Enter), no ({key})")
            name, key = language_name(last.lang), offered_key("recorder.no")
            return same.fill(rules=last.rules.name, language=name, key=key), played_for(last.rules)
        case _:
            assert_never(ask)


def _indented(text: Text) -> RenderableType:
    return Padding(text, (0, 0, 0, 2), expand=False)


def _said(text: str, style: str = "") -> RenderableType:
    return _indented(words(text, style))


def _marked(mark: str, text: str) -> str:
    return joined(" ", [mark, text])


def _echo(echo: reports.Echo, letters: Language) -> Iterator[RenderableType]:
    step, hand = echo.step, echo.hand
    if isinstance(step.event, Deal):
        heading = words(_HAND.fill(hand=hand.number), HEADING)
        yield dotted([heading, *_deal(step.event, hand, letters)])
    else:
        place = f"{hand.number}.{step.move} " if step.move else ""
        if step.event.type in SCORE_LINES or step.event.type == "frozen":
            place = Message("In hand {hand}: ", hand=hand.number)
        passed = Message("({names} passed) ", names=listed(echo.passed)) if echo.passed else ""
        sequel = ""
        if echo.went_out:
            sequel = Message("{name} is out", name=echo.went_out)
        elif echo.won_trick:
            sequel = Message("{name}'s trick", name=echo.won_trick)
        move = told(step.event, hand.players, step.before.terms.rules, letters)
        line = dotted([move, words(sequel, QUIET)])
        yield _indented(Text.assemble(words(place, QUIET), words(passed, QUIET), line))
    if step.verdict.is_finding:
        yield _said(_marked("✗", explain(step, hand.players)), FOUL)
    elif step.verdict.is_undecided and step.verdict.doubt != "gap":
        yield _said(_marked("?", explain(step, hand.players)), DOUBT)


def _deal(deal: Deal, hand: OpenHand, letters: Language) -> Iterator[str]:
    if deal.players:
        yield joined(", ", hand.players)
    if deal.dealer is not None:
        yield Message("{name} deals", name=hand.players[deal.dealer])
    held = zip(hand.players, deal.hands or (), strict=False)
    yield from (
        LINES["has"].fill(name=name, cards=bare_cards(cards, letters))
        for name, cards in held
        if cards
    )


def _hand_ended(ended: reports.HandEnded) -> list[RenderableType]:
    deals = Message("{names} deals next", names=either(ended.dealers))
    seal = Message("fingerprint {fingerprint}", fingerprint=ended.fingerprint)
    return [
        Text(),
        words(_result(ended.hand.replayed()), HEADING),
        _indented(dotted([deals if ended.dealers else Message("Anyone deals next"), seal])),
    ]


def _scored(scored: Scored) -> Iterator[RenderableType]:
    """A table that notes only who wins has no grid worth showing."""
    score, wins = scored
    if wins is None or any(score.totals.values()):
        yield _grid(score, _RECENT_HANDS)
    if wins is not None:
        counts = (f"{n} {won}" for n, won in zip(short_names([*wins]), wins.values(), strict=True))
        yield _said(Message("Wins: {counts}", counts=joined(" · ", counts)), QUIET)
    elif score.hands[-1].unscored == "no_places":
        yield _said(scores.unscored_line(score.hands[-1]), DOUBT)
    if reached := scores.reached_line(score):
        yield _said(reached, f"bold {GOOD}")
    yield Text()


def _grid(score: Score, last: int | None) -> RenderableType:
    return Padding(ScoreTable(scores.score_grid(score, last)), (0, 0, 0, 2))


def _whole(score: Score, last: int | None = None) -> Iterator[RenderableType]:
    yield _grid(score, last)
    yield from (_said(note, DOUBT) for note in scores.game_notes(score))
    if reached := scores.reached_line(score):
        yield _said(reached, GOOD)
    if settling := scores.settling_lines(score):
        yield words(scores.SETTLING_UP, HEADING)
        yield from map(_said, settling)


def _explained(score: Score, number: int) -> Iterator[RenderableType]:
    hand = score.hands[number - 1]
    yield words(_HAND.fill(hand=number), HEADING)
    yield from map(_said, scores.explanation(hand, score.scheme))
    yield from (_said(note, DOUBT) for note in scores.hand_notes(hand))


def _result(hand: HandReplay) -> str:
    return _RESULT.fill(hand=hand.hand, result=result_sentence(hand))


def _standings(standings: Standings) -> RenderableType:
    """The figures of `tretten stats` that an evening needs, in its order."""
    headings = (
        Message("So far"), Message("hands"), Message("won"), Message("lost"),
        Message("cards left"), Message("rating"),
    )  # fmt: skip
    names, rows = short_names([each.player for each in standings.players]), []
    for name, each in zip(names, standings.players, strict=True):
        left = each.cards_left if each.hands_with_cards_known else "-"
        figures = map(str, (each.hands, each.wins, each.losses, left))
        rows.append((name, *figures, Layout("{rating:.1f}", rating=each.rating)))
    return wrapped_grid(Grid(headings, rows), aside=True)


def _news(news: reports.News, letters: Language) -> Iterator[str]:
    """A renaming is many corrections, and is told once."""
    told = ((each.type, each.text if each.type == "note" else "") for each in news.events)
    yield from (_NEWS[kind].fill(text=text) for kind, text in dict.fromkeys(told))
    if news.hand:
        yield Message("Now: {turn}", turn=_turn(news.hand, letters))


def _moves(moves: reports.Moves) -> list[RenderableType]:
    """A whole hand; or the end of the latest, under the results of a few before it."""
    result = moves.result
    if not result.hands:
        return [_said(Message("Nothing has been played yet."), QUIET)]
    *earlier, hand = [moves.hand] if moves.hand else result.hands[-_RECENT_HANDS:]
    lines = Story(result).lines(hand)[0 if moves.hand else -_RECENT_LINES :]
    ended = hand.void or hand.state.phase is Phase.OVER
    return [
        *(words(_result(each), QUIET) for each in earlier),
        words(_result(hand) if ended else _HAND.fill(hand=hand.hand), HEADING),
        *([MoveList(hand, lines)] if lines else []),
    ]


def _mended(done: Amended) -> Iterator[RenderableType]:
    yield from (_said(Message("was  {line}", line=each)) for each in done.was)
    yield from (_said(Message("now  {line}", line=each)) for each in done.now)
    for label, findings, style in (
        (Message("Removed: {finding}"), done.removed, GOOD),
        (Message("Caused: {finding}"), done.caused, FOUL),
    ):
        for each in findings:
            yield _said(label.fill(finding=finding_line(replace(each, line=None), "")), style)
    yield _said(Message("Mended · fingerprint {fingerprint}", fingerprint=done.fingerprint), QUIET)


def _setting(headers: Headers) -> str:
    """`Ada, Cam · southern · Norwegian`"""
    language = None if headers.lang == "en" else language_name(headers.lang)
    rules = headers.rules
    return joined(" · ", [joined(", ", headers.players), rules.name, played_for(rules), language])


def _next_hand(hand: OpenHand, letters: Language) -> tuple[str, str]:
    """It suggests the result that the scoring needs, or the first move."""
    rules, names = hand.state.terms.rules, short_names(hand.players)
    seats = joined(", ", names)
    if rules.scheme.per_card:
        wanted = Message("the cards left")
        example = " ".join(map(str, (0, 4, 7, 2, 5, 1, 3, 6)[: len(names)]))
        hint = Message("{seats}: {example} is a whole hand, in that order")
    else:
        wanted, initials = Message("the order"), [name[0].lower() for name in hand.players]
        example = joined(" ", initials if len({*initials}) == len(names) else names)
        hint = Message("{seats}: {example} is a whole hand, best first")
    asked = Message("Hand {hand}, {turn}")
    if rules.keeps_score:
        is_known = hand.state.turn is not None
        asked = (
            Message("Hand {hand}: {wanted}, or {turn}")
            if is_known
            else Message("Hand {hand}: {wanted}, or name:cards to open")
        )
    question = asked.fill(hand=hand.number, wanted=wanted, turn=_turn(hand, letters))
    return question, hint.fill(seats=seats, example=example)


def _leftovers(ask: AskLeftovers) -> tuple[str, str]:
    if not ask.possible:
        return Plural(
            "{name}'s {count:,} card left (Enter skips)",
            "{name}'s {count:,} cards left (Enter skips)",
            ask.left or 0,
            name=short_name(ask.name, (ask.name,)),
        ), ""
    # Translators: {black_2} and {quad} are the words to type, in your language.
    hint = Message("Such as 2h, {black_2} or {quad}. Enter is no, and so is the next hand's line")
    things = {thing: offered(f"sheet.things.{thing}") for thing in ("black_2", "quad")}
    return follow_up_question(ask), hint.fill(**things)


def _colour(question: Question) -> tuple[str, str]:
    count = len(question.choices[-1].key)
    hint = Plural(
        "Enter skips, and it costs the lower price",
        "A letter for each of the {count}. Enter skips, and they cost the lower price",
        count,
    )
    # Translators: {red} and {black} are what to type: a letter, or the whole word where the two
    # begin alike. Then "{red:capital} or {black}" is enough, and the hint asks for a word each.
    asked = Message("Red ({red}) or black ({black}), {twos}?")
    keys = {colour: offered_key(f"recorder.colours.{colour}") for colour in ("red", "black")}
    return asked.fill(twos=twos_in_question(question), **keys), hint


def _cards_left(hand: OpenHand) -> str:
    bound = "" if hand.state.terms.gap_at is None else "≤"
    counts = (f"{bound}{left}" if left else Message("out") for left in hand.state.left)
    seats = zip(short_names(hand.players), counts, strict=True)
    return joined(" · ", (joined(" ", seat) for seat in seats))


def _turn(hand: OpenHand, letters: Language) -> str:
    state, names = hand.state, short_names(hand.players)
    opens = state.phase is Phase.OPENING
    if state.turn is None:
        return Message("who opens? name:cards") if opens else Message("who plays? name:cards")
    if state.table is None:
        turn = Message("{name} opens") if opens else Message("{name} leads")
        return turn.fill(name=names[state.turn])
    on = {"owner": names[state.owner], "cards": bare_cards(state.table.cards, letters)}
    return Message("{name} on {owner}'s {cards}", name=names[state.turn], **on)


def _choices(ask: table.AskChoice) -> tuple[str, str]:
    if ask.question.about == "colour":
        return _colour(ask.question)
    if ask.question.about == "mover":
        return Message("Whose move?"), Message("A first letter is enough. Enter drops the line")
    if ask.question.about == "reading" and ask.question.line.hand == "last" and ask.session.hand:
        which = Message("Is that about hand {hand} (1), or the start of hand {next} (2)?")
        number = ask.session.hand.number
        return which.fill(hand=number, next=number + 1), Message("Enter drops it")
    offers = [
        Layout("{choice} ({key})", choice=_choice(each, ask.session), key=_key(each))
        for each in ask.question.choices
    ]
    if ask.question.about == "reading":
        question = Layout("{readings}?", readings=one_by_one(Message("{some} or {last}"), offers))
        return question, Message("That can be read in more than one way. Enter drops it")
    # Translators: {undo} is the key that undoes a line.
    hint = Message(
        "Or type the right line. If the line before was the wrong one: Enter, then {undo}"
    )
    # Translators: {choices} is such as "stands (s), taken back (b)", with your language's keys.
    asked = Message("Typo (Enter), {choices}?", choices=joined(", ", offers))
    return asked, hint.fill(undo=offered("recorder.undo"))


def _key(choice: Choice) -> str:
    if choice.meaning == "reading":
        return choice.key
    return offered(f"recorder.keys.{'stands' if choice.meaning == 'save' else choice.meaning}")


def _choice(choice: Choice, session: Session) -> str:
    """By its meaning and the last line that it would record."""
    line = choice.lines[-1]
    mover = line.player or session.on_turn
    name = short_name(mover, session.seated.players) if mover else Message("the opener")
    if choice.meaning != "reading":
        return _CHOICES[choice.meaning].fill(name=name)
    return reading(line, name, session.headers.lang)
