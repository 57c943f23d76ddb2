"""A review in words, for the terminal and the page alike."""

import shlex
from collections.abc import Iterable, Mapping, Sequence

from tretten_replay.analysis.review.reasons import card_list, cards_in_words
from tretten_replay.analysis.review.results import (
    Decision,
    Goal,
    Grade,
    Habit,
    HabitCost,
    HandReview,
    MissedWin,
    ReviewTotals,
    Skip,
)
from tretten_replay.app.review import COMPILED_SAMPLES, ReviewPlan
from tretten_replay.formats.vocabulary import offered
from tretten_replay.game.amounts import figure
from tretten_replay.game.cards import Cards
from tretten_replay.game.errors import UnreadableError
from tretten_replay.text.message import Layout, Message, Plural, joined
from tretten_replay.text.words import count_cards, count_hands, count_moves, listed
from tretten_replay.views.grid import Grid
from tretten_replay.views.seal import seal_warning
from tretten_replay.views.standings import LOOKALIKES, PLAYER

CHART_TITLE = Message("Chance of going out first, as each player could see it")
HINDSIGHT_TITLE = Message("In hindsight, with open cards")
HOW_TO_GO_FASTER = Message("For far more speed, install the [fast] extra: pip install numba")
A_PASS = Message("a pass")
_CORRECTION = "tretten correct {game} {hand} '{line}'"  # not a message

GRADES: dict[Grade, str] = {
    "inaccuracy": Message("inaccuracy"),
    "mistake": Message("mistake"),
    "blunder": Message("blunder"),
}
GRADE_TITLES: dict[Grade, str] = {
    "inaccuracy": Message("Inaccuracy"),
    "mistake": Message("Mistake"),
    "blunder": Message("Blunder"),
}
_SKIPS: dict[Skip, Message] = {
    "forced": Message("{moves:,} with no choice"),
    "already_won": Message("{moves:,} after the hand was decided"),
    "cards_unknown": Message("{moves:,} where the player's cards are not all known"),
    "after_gap": Message("{moves:,} after a gap in the record"),
    "foul": Message("{moves:,} with a finding or a doubt about the turn"),
    "taken_back": Message("{moves:,} taken back"),
    "void": Message("{moves:,} in a void hand"),
}
_HABITS: dict[Habit, str] = {
    "misses_going_out": Message("Missing the chance to go out"),
    "ignores_threat": Message("Letting a player who is nearly out have an easy play"),
    "breaks_combination": Message("Breaking up combinations"),
    "passes_too_readily": Message("Passing too readily"),
    "spends_high_cards": Message("Spending high cards too soon"),
    "answers_needlessly": Message("Playing where a pass does better"),
    "plays_too_low": Message("Playing too low to win the trick"),
    "wrong_lead": Message("Leading the wrong combination first"),
    "misses_chop": Message("Missing a chop"),
    "risks_freezing": Message("Passing at the risk of being frozen"),
    "risks_leftovers": Message("Keeping cards that cost points at the end"),
}
_GOALS: dict[Goal, str] = {
    "first": Message("Judged by the chance of going out first, and by place once someone is out."),
    "place": Message("Judged by the place to expect, where 1 is best."),
    "points": Message("Judged by the points to expect, as this table scores the hand."),
}
_BETTER: dict[Goal, Message] = {
    "first": Message("Better: {best}, with {high} against {low} (±{error})"),
    "place": Message("Better: {best}, with a mean place of {high} against {low} (±{error})"),
    "points": Message("Better: {best}, with {high} points against {low} (±{error})"),
}
_LOSSES: dict[Goal, Message] = {
    "first": Message("{lost:,.0f} percentage points"),
    "place": Message("{lost:,.2f} places"),
    "points": Message("{lost:,.2f} points"),
}
# Translators: three column headings, each for the mean loss in a decision.
_LOST: dict[Goal, str] = {
    "first": Message("Chance lost"),
    "place": Message("Places lost"),
    "points": Message("Points lost"),
}
_FIGURES: dict[Goal, str] = {"first": "{n:.0%}", "place": "{n:.2f}", "points": "{n:+z,.2f}"}


def value_figure(goal: Goal, value: float) -> str:
    return Layout(_FIGURES[goal], n=value)


def _loss_figure(goal: Goal, lost: float) -> str:
    return Layout("{n:.1f}", n=100 * lost) if goal == "first" else Layout("{n:,.2f}", n=lost)


def _loss_words(goal: Goal, lost: float) -> str:
    return _LOSSES[goal].fill(lost=100 * lost if goal == "first" else lost)


def goal_words(reviews: Iterable[HandReview]) -> str:
    return joined(" ", (_GOALS[goal] for goal in dict.fromkeys(each.goal for each in reviews)))


def count_deals(count: int) -> Message:
    return Plural("{count:,} sampled deal", "{count:,} sampled deals", count)


def _count_decisions(count: int) -> Message:
    return Plural("{count:,} decision", "{count:,} decisions", count)


def move_words(cards: Cards) -> str:
    return cards_in_words(cards) or A_PASS


def _about(decision: Decision, template: Message, **more: object) -> str:
    """A template filled with whichever facts of a decision it has a place for."""
    played, best = move_words(decision.played), move_words(decision.best)
    lost = _loss_words(decision.goal, decision.value_lost)
    return template.fill(played=played, best=best, reason=decision.reason, lost=lost, **more)


def verdict_words(decision: Decision, name: str) -> str:
    if decision.played:
        return _about(decision, Message("{name} plays {played}: {reason}"), name=name)
    return _about(decision, Message("{name} passes: {reason}"), name=name)


def held_words(decision: Decision) -> str:
    words = Message("Held: {cards}, on the lead")
    if decision.table:
        words = Message("Held: {cards}, with {table} to beat")
    return words.fill(cards=card_list(decision.held), table=cards_in_words(decision.table))


def better_words(decision: Decision) -> str:
    goal = decision.goal
    high, low = value_figure(goal, decision.value_best), value_figure(goal, decision.value_played)
    error = _loss_figure(goal, decision.value_error)
    return _about(decision, _BETTER[goal], high=high, low=low, error=error)


def cost_words(decision: Decision) -> str:
    return _about(decision, Message("It cost {lost}: {played}, where {best} was better."))


def example_words(decision: Decision) -> str:
    return _about(decision, Message("{played}: {reason}; {best} is better by {lost}"))


def no_loss_words(decisions: int) -> str:
    if not decisions:
        return Message("No decision could be reviewed.")
    words = Message("No clear loss worth a grade in {decisions}.")
    return words.fill(decisions=_count_decisions(decisions))


def missed_win_words(missed: MissedWin, name: str) -> str:
    if missed.played:
        words = Message("{name} plays {played}, but could force a win with {winning}")
    else:
        words = Message("{name} passes, but could force a win with {winning}")
    played, winning = move_words(missed.played), move_words(missed.winning)
    return words.fill(name=name, played=played, winning=winning)


def habit_words(cost: HabitCost) -> str:
    times = Plural("{count:,} time", "{count:,} times", cost.times)
    lost = [_loss_words(goal, cost.value_lost[goal]) for goal in _LOST if goal in cost.value_lost]
    words = Message("{habit}: {times}, {lost} in all")
    return words.fill(habit=_HABITS[cost.habit], times=times, lost=listed(lost))


def luck_and_skill(totals: ReviewTotals, names: Mapping[str, str] | None = None) -> Grid:
    """`names` are shown in place of the players' own."""
    goals = [goal for goal in _LOST if any(own.goals[goal] for own in totals.people.values())]
    headings = (
        PLAYER, Message("Luck"), Message("Decisions"), *(_LOST[goal] for goal in goals),
        Message("Inaccuracies"), Message("Mistakes"), Message("Blunders"),
    )  # fmt: skip
    rows = [
        (
            names[name] if names else name,
            "-" if own.luck is None else Layout("{n:+z.1f}", n=100 * own.luck),
            figure(own.decisions),
            *(
                _loss_figure(goal, own.value_lost[goal] / count)
                if (count := own.goals[goal])
                else "-"
                for goal in goals
            ),
            *(figure(own.grades[grade]) for grade in GRADES),
        )
        for name, own in totals.people.items()
    ]
    legend = Message(
        "Luck is the chance of going out first that a player's cards gave against unknown hands,"
        " less an even share. So in one hand all can be lucky."
        " Chances are in percentage points, and losses are per decision."
    )
    return Grid(headings, rows, Message("Luck and skill"), legend)


def _skipped_words(skipped: Mapping[Skip, int]) -> str:
    why = [words.fill(moves=skipped[skip]) for skip, words in _SKIPS.items() if skipped.get(skip)]
    moves = count_moves(sum(skipped.values()))
    return Message("Skipped {moves}: {why}.", moves=moves, why=listed(why))


def nothing_to_review(skipped: Mapping[Skip, int]) -> str:
    if not skipped:
        return Message("Nothing to review: no moves were written down.")
    return joined(" ", [Message("Nothing to review."), _skipped_words(skipped)])


def unnoted_words(review: HandReview) -> str | None:
    """Whose decisions were skipped for want of the cards that they were left with."""
    whose = [
        Message("{name} ({cards})", name=each.player, cards=count_cards(each.unnoted))
        for each in review.players
        if each.unnoted
    ]
    if not (whose and review.skipped.get("cards_unknown")):
        return None
    words = Message("Not reviewed, since their leftover cards were not noted: {players}.")
    return words.fill(players=listed(whose))


def how_to_note(reviews: Iterable[HandReview]) -> tuple[str, str] | None:
    """A sentence and a command, with the first hand that lacks some leftovers as the example."""
    if (review := next(filter(unnoted_words, reviews), None)) is None:
        return None
    name = next(each.player for each in review.players if each.unnoted)
    line, shows = "{name} {shows}: 4 9 J", offered("sheet.verbs.shows")
    words = Message(
        "To add leftover cards, end the hand in its score sheet with a line that names them all,"
        " such as `{line}`. One that `tretten validate` faults does not count."
        " For a stored game, give the line as a correction:"
    )
    command = Layout(
        _CORRECTION,
        game=shlex.quote(review.game),
        hand=str(review.hand),
        line=Layout(line, name=name.replace("'", r"'\''"), shows=shows),
    )
    return words.fill(line=Layout(line, name=name, shows=shows)), command


def method_words(totals: ReviewTotals, samples: int) -> str:
    """What was reviewed, what was not, and how far to trust it."""
    deals = count_deals(samples)
    decisions, hands = _count_decisions(totals.decisions), count_hands(totals.hands)
    reviewed = Message(
        "Reviewed {decisions} in {hands}, each on up to {deals} that bots played out."
    )
    drawn = Message(
        "At {decisions} the record lacks suits. Those were drawn at random,"
        " and no move that turns on one is held up as better."
    )
    style = Message(
        "Moves are compared for good play afterwards, and the graph follows each player's style."
    )
    unsolved = Message("The search for a forced win gave up at {decisions}.")
    notes = [
        reviewed.fill(decisions=decisions, hands=hands, deals=deals),
        style,
        _skipped_words(totals.skipped) if totals.skipped else None,
    ]
    for words, count in ((drawn, totals.suits_drawn), (unsolved, totals.unsolved)):
        notes.append(words.fill(decisions=_count_decisions(count)) if count else None)
    return joined(" ", notes)


def seal_alarms(plan: ReviewPlan) -> list[str]:
    reviewed, several = {hand.game for hand in plan.hands}, len(plan.games) > 1
    seals = (seal_warning(game, named=several) for game in plan.games if game.id in reviewed)
    return list(dict.fromkeys(filter(None, seals)))


def warnings(plan: ReviewPlan, unreadable: Sequence[UnreadableError] = ()) -> list[str]:
    """What may make the figures other than the reader expects."""
    left_out = Message("Left out, since it cannot be read: {error}")
    repeated = Message("{count} games have the id {id}. Each of them is counted.")
    return [
        *(left_out.fill(error=error.message) for error in unreadable),
        *(repeated.fill(count=count, id=game) for game, count in plan.repeated.items()),
        *(LOOKALIKES.fill(names=listed(names)) for names in plan.lookalikes),
    ]


def speed_notes(plan: ReviewPlan) -> list[str]:
    fewer = Message("Taking {few} samples, not {usual}, so only large losses show.")
    fewer = fewer.fill(few=plan.samples, usual=COMPILED_SAMPLES)
    return [fewer, HOW_TO_GO_FASTER] if plan.lacks_samples else []
