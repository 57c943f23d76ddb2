"""A review in words, for the terminal and the page alike."""

from collections.abc import Mapping, Sequence

from tretten_replay.analysis.review.results import (
    Decision,
    Grade,
    Habit,
    HabitCost,
    MissedWin,
    ReviewTotals,
    Skip,
)
from tretten_replay.app.review import COMPILED_SAMPLES, ReviewPlan
from tretten_replay.game.amounts import figure
from tretten_replay.game.cards import Cards, spell
from tretten_replay.game.errors import UnreadableError
from tretten_replay.text.message import Layout, Message, Plural, joined
from tretten_replay.text.words import count_hands, count_moves, listed
from tretten_replay.views.grid import Grid
from tretten_replay.views.seal import seal_warning
from tretten_replay.views.standings import LOOKALIKES, PLAYER

CHART_TITLE = Message("Chance of going out first, as each player could see it")
HINDSIGHT_TITLE = Message("In hindsight, with open cards")
COST_KEY = Message("A point is one in a hundred of the chance of going out first.")
HOW_TO_GO_FASTER = Message("For far more speed, install the [fast] extra: pip install numba")
A_PASS = Message("a pass")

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
    "already_won": Message("{moves:,} after someone had gone out"),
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
}


def _points(chance: float | None, signed: bool = False) -> str:
    if chance is None:
        return "-"
    return Layout("{points:+z.1f}" if signed else "{points:z.1f}", points=100 * chance)


def _count_decisions(count: int) -> Message:
    return Plural("{count:,} decision", "{count:,} decisions", count)


def move_words(cards: Cards) -> str:
    return spell(*cards) or A_PASS


def _about(decision: Decision, template: Message, **more: object) -> str:
    """A template filled with whichever facts of a decision it has a place for."""
    played, best = move_words(decision.played), move_words(decision.best)
    lost = 100 * decision.loss
    return template.fill(played=played, best=best, reason=decision.reason, lost=lost, **more)


def verdict_words(decision: Decision, name: str) -> str:
    if decision.played:
        return _about(decision, Message("{name} plays {played}: {reason}"), name=name)
    return _about(decision, Message("{name} passes: {reason}"), name=name)


def better_words(decision: Decision) -> str:
    words = Message("Better: {best}, with {high:.0%} against {low:.0%} (±{error})")
    high, low = decision.chance_best, decision.chance_played
    return _about(decision, words, high=high, low=low, error=_points(decision.error))


def cost_words(decision: Decision) -> str:
    words = Message("It cost {lost:.0f} points: {played}, where {best} was better.")
    return _about(decision, words)


def example_words(decision: Decision) -> str:
    return _about(decision, Message("{played} {reason}; {best} is {lost:.0f} points better"))


def no_loss_words(decisions: int) -> str:
    if not decisions:
        return Message("No decision could be reviewed.")
    words = Message("No clear loss of 5 points or more in {decisions}.")
    return words.fill(decisions=_count_decisions(decisions))


def missed_win_words(missed: MissedWin, name: str) -> str:
    if missed.played:
        words = Message("{name} plays {played}, but could force a win with {winning}")
    else:
        words = Message("{name} passes, but could force a win with {winning}")
    return words.fill(name=name, played=spell(*missed.played), winning=move_words(missed.winning))


def habit_words(cost: HabitCost) -> str:
    times = Plural("{count:,} time", "{count:,} times", cost.times)
    words = Message("{habit}: {times}, {lost:,.0f} points in all")
    return words.fill(habit=_HABITS[cost.habit], times=times, lost=100 * cost.lost)


def luck_and_skill(totals: ReviewTotals, names: Mapping[str, str] | None = None) -> Grid:
    """`names` are shown in place of the players' own."""
    headings = (
        PLAYER, Message("Luck"), Message("Decisions"), Message("Lost"),
        Message("Inaccuracies"), Message("Mistakes"), Message("Blunders"),
    )  # fmt: skip
    rows = [
        (
            names[name] if names else name,
            _points(own.luck, signed=True),
            figure(own.decisions),
            _points(own.chance_lost),
            *(figure(own.grades[grade]) for grade in GRADES),
        )
        for name, own in totals.people.items()
    ]
    legend = Message(
        "Luck is the chance that the deal gave, less an even share."
        " Lost is the chance given away per decision. Both are in points."
    )
    return Grid(headings, rows, Message("Luck and skill"), legend)


def _skipped_words(skipped: Mapping[Skip, int]) -> str:
    why = [words.fill(moves=skipped[skip]) for skip, words in _SKIPS.items() if skipped.get(skip)]
    moves = count_moves(sum(skipped.values()))
    return Message("Skipped {moves}: {why}.", moves=moves, why=listed(why))


def nothing_to_review(skipped: Mapping[Skip, int]) -> str:
    if not skipped:
        return Message("Nothing to review: no moves were written down.")
    remedy = Message(
        "A player's cards are known once all of them have been played,"
        " or written down with `has` or `shows`."
    )
    sentences = [Message("Nothing to review."), _skipped_words(skipped)]
    return joined(" ", [*sentences, remedy if skipped.get("cards_unknown") else None])


def method_words(totals: ReviewTotals, samples: int) -> str:
    """What was reviewed, what was not, and how far to trust it."""
    deals = Plural("{count:,} sampled deal", "{count:,} sampled deals", samples)
    decisions, hands = _count_decisions(totals.decisions), count_hands(totals.hands)
    reviewed = Message("Reviewed {decisions} in {hands}, each on {deals} that a bot played out.")
    drawn = Message(
        "At {decisions} the record lacks suits. Those were drawn at random,"
        " and no move that turns on one is held up as better."
    )
    unsolved = Message("The search for a forced win gave up at {decisions}.")
    notes = [
        reviewed.fill(decisions=decisions, hands=hands, deals=deals),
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
