"""A game's score, or the sum of several, with all that is said around it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tretten_replay.analysis.standings.people import lookalikes
from tretten_replay.analysis.standings.results import Standings
from tretten_replay.app.scoring import Account, Evening, accounts, by_date
from tretten_replay.game.amounts import Points, figure
from tretten_replay.game.scoring.schemes import DEFAULT_SCHEME, scheme_of
from tretten_replay.game.scoring.scorecard import Score
from tretten_replay.text.message import Flag, Layout, Message, Plural, joined
from tretten_replay.text.words import count_games, count_hands, date_in_figures, listed
from tretten_replay.views import score as wording
from tretten_replay.views.grid import Grid, Marked

_NAMES_IN_A_TITLE = 8
_GAMES_IN_FULL = 3
_GAMES_NAMED = 5
_TOO_ALIKE_FROM = 5  # hands: shorter games can end alike by chance


class Standing(NamedTuple):
    place: int
    name: str
    total: Points
    worth: str  # at the stake, where that is another figure


@dataclass(frozen=True)
class Scorecard:
    title: str
    facts: list[str]
    score: Score
    notes: list[str]
    labels: Sequence[str] | None = None  # of its rows, where those are games
    hint: str = ""  # for someone who can run the command again

    @property
    def grid(self) -> Grid:
        if self.labels is None:
            return wording.score_grid(self.score)
        rows = zip(self.labels, self.score.hands, strict=True)
        return wording.points_grid(
            Message("Game"),
            ((Marked(n, wording.OPEN) if g.open else n, g.points, g.players) for n, g in rows),
            self.score.totals,
        )

    @property
    def ranking(self) -> list[Standing]:
        falling = sorted(self.score.totals.items(), key=lambda each: -each[1])
        totals = [total for _, total in falling]
        return [Standing(totals.index(n) + 1, name, n, self._worth(n)) for name, n in falling]

    def _worth(self, total: Points) -> str:
        stake = self.score.scheme.stake or 1
        return "" if stake == 1 else wording.money(total * stake, self.score.scheme, signed=True)

    @property
    def running_totals(self) -> dict[str, list[tuple[int, float]]]:
        """Each person's total after each row, from just before their first."""
        lines: dict[str, list[tuple[int, float]]] = {name: [] for name in self.score.totals}
        for row in self.score.hands:
            for name in row.players:
                line = lines[name]
                before = line[-1][1] if line else 0
                if not line or line[-1][0] < row.hand - 1:
                    line.append((row.hand - 1, before))
                line.append((row.hand, before + float(row.points.get(name, 0))))
        last = max((row.hand for row in self.score.hands), default=0)
        return {name: [*line, (last, line[-1][1])] for name, line in lines.items() if line}

    @property
    def settling(self) -> list[str]:
        """Who pays whom, or else what each total is worth."""
        lines = wording.settling_lines(self.score)
        if sum(self.score.totals.values()) and self.score.scheme.stake not in (None, 1):
            worth = (Layout("{name} {sum}", name=s.name, sum=s.worth) for s in self.ranking)
            lines.append(Message("At the stake: {sums}", sums=joined(", ", worth)))
        return lines


def heading_of(evenings: Sequence[Evening]) -> tuple[str, str]:
    """When they were played, and by whom."""
    people = list({name: None for each in evenings for name in each.score.totals})
    return _period(day for each in evenings for day in each.dates), _some(people, _NAMES_IN_A_TITLE)


def scorecard(evening: Evening) -> Scorecard:
    score = evening.score
    title = joined(": ", heading_of([evening]))
    facts = [score.game, _hands(score), *_terms([evening]), *_what_if(evening)]
    notes = wording.game_notes(score)
    if evening.written and _is_rescored(evening):
        notes.append(Message("Points that were written down stand, whatever the scoring."))
    unasked = evening.is_tally and score.scheme == evening.recorded == scheme_of(DEFAULT_SCHEME)
    hint = Message("With no scoring set, a card left costs 1. For points, try {flag} places.")
    hint = hint.fill(flag=Flag("scoring"))
    return Scorecard(title, facts, score, notes, hint=hint if unasked else "")


def together(account: Account) -> Scorecard:
    evenings, score, in_money = account
    scores = [each.score for each in evenings]
    unit = score.scheme.unit
    title = Message("Together, in {unit}", unit=unit) if unit else Message("Together")
    facts = [
        count_games(len(scores)),
        count_hands(sum(len(each.hands) for each in scores)),
        _period(date for each in evenings for date in each.dates),
        *_terms(evenings, in_money),
        any(each.recorded != each.score.scheme for each in evenings) and Message("what if"),
    ]
    notes: list[str] = []
    if in_money:
        notes.append(Message("The stakes differ, so these figures are money and not points."))
    open_hands = Message("Hands that lack something are counted as far as is known in {games}.")
    no_places = Message("Hands are left unscored, for want of places at their size, in {games}.")
    for words, ids in (
        (open_hands, [s.game for s in scores if any(hand.missing for hand in s.hands)]),
        (no_places, [s.game for s in scores if any(h.unscored == "no_places" for h in s.hands)]),
    ):
        notes += [words.fill(games=_some(ids, _GAMES_NAMED))] if ids else []
    return Scorecard(title, [f for f in facts if f], score, notes, [each.game for each in scores])


def scorecards(evenings: Sequence[Evening], most: int = _GAMES_IN_FULL) -> list[Scorecard]:
    """Each game if they are few, and then their sums. One that is in no sum is always shown."""
    sums = [each for each in accounts(evenings) if len(each.evenings) > 1]
    added = {id(game) for each in sums for game in each.evenings if len(evenings) > most}
    in_full = (each for each in by_date(evenings) if id(each) not in added)
    return [*map(scorecard, in_full), *map(together, sums)]


def _terms(evenings: Sequence[Evening], in_money: bool = False) -> Iterator[str]:
    scheme = evenings[0].score.scheme
    yield Message("scoring: {names}", names=listed(list(dict.fromkeys(map(_name, evenings)))))
    if (scheme.stake or scheme.unit) and not in_money:
        yield wording.stake_line(scheme)
    if scheme.play_to and len(evenings) == 1:
        yield Message("playing to {goal}", goal=figure(scheme.play_to))


def _name(evening: Evening) -> str:
    hands = evening.score.hands if evening.written else ()
    if hands and all(hand.charges[0].cause == "written" for hand in hands if hand.charges):
        return Message("as written")
    return wording.scheme_name(evening.score.scheme.name)


def _is_rescored(evening: Evening) -> bool:
    used = evening.score.scheme
    return used != evening.recorded._replace(stake=used.stake, unit=used.unit)


def _what_if(evening: Evening) -> list[str]:
    recorded = evening.recorded
    if recorded.name != evening.score.scheme.name:
        return [Message("what if (recorded under {name})", name=wording.scheme_name(recorded.name))]
    return [Message("what if")] if recorded != evening.score.scheme else []


def _hands(score: Score) -> str:
    """Which they are, where they are not the game's first ones."""
    numbers = [hand.hand for hand in score.hands]
    if not numbers or numbers[-1] == len(numbers):
        return count_hands(len(numbers))
    return Plural("hand {n}", "hands {n}", len(numbers), n=wording.runs(numbers))


def _period(dates: Iterable[str | None]) -> str:
    days = list(map(date_in_figures, sorted(set(filter(None, dates)))))
    if len(days) > 1:
        return Message("{first} to {last}", first=days[0], last=days[-1])
    return days[0] if days else ""


def _some(names: Sequence[str], most: int) -> str:
    if len(names) > most:
        names = [*names[: most - 1], Message("{more:,} more", more=len(names) - most + 1)]
    return listed(names)


def doubts(evenings: Sequence[Evening], undated: int) -> Iterator[str]:
    """What may make the sums other than the reader expects."""
    if faulty := [each for each in evenings if each.open_findings]:
        yield Plural(
            "{count:,} finding is open in {games}, and may change the score: see `tretten audit`.",
            "{count:,} findings are open in {games}, and may change the score:"
            " see `tretten audit`.",
            sum(each.open_findings for each in faulty),
            games=_some([each.score.game for each in faulty], _GAMES_NAMED),
        )
    if undated:
        yield Message("Left out for want of a date: {hands}.", hands=count_hands(undated))


def as_counted(evenings: Sequence[Evening]) -> Standings:
    """Standings of nobody, that hold what `stats` would warn of in these games."""
    ids = Counter(each.score.game for each in evenings)
    alike: dict[object, dict[str, None]] = {}
    for score, dates, *_ in evenings:
        if len(score.hands) >= _TOO_ALIKE_FROM and any(score.totals.values()):
            alike.setdefault((*dates, *score.totals.items()), {})[score.game] = None
    return Standings(
        players=(),
        games=len(evenings),
        hands=0,
        first_date=None,
        last_date=None,
        left_out={},
        repeated=tuple(game for game, count in ids.items() if count > 1),
        history={},
        doubles=tuple(tuple(games) for games in alike.values() if len(games) > 1),
        lookalikes=tuple(lookalikes({n: None for each in evenings for n in each.score.totals})),
        broken_seals=tuple(dict.fromkeys(each.score.game for each in evenings if each.broken_seal)),
    )


def brief(card: Scorecard, explained: bool = False) -> Iterator[str]:
    """For a chat, whose letters are of many widths: no columns."""
    yield card.title
    yield joined(" · ", card.facts)
    for place, name, total, worth in card.ranking:
        line = Layout("{place}. {name} {total}", place=place, name=name, total=figure(total, True))
        yield Layout("{line} ({worth})", line=line, worth=worth) if worth else line
    for hand in card.score.hands if explained else ():
        yield from wording.explanation(hand, card.score.scheme)
    yield from filter(None, [wording.reached_line(card.score)])
    yield from wording.settling_lines(card.score)
    yield from card.notes
