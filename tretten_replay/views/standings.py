"""Standings as sentences and grids, the same for a terminal and a page."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from tretten_replay.analysis.standings.results import (
    OUT_OF_PERIOD,
    PROVISIONAL_BELOW,
    HeadToHead,
    Order,
    PlayerStats,
    Standings,
    Total,
    Unit,
)
from tretten_replay.game.amounts import exact, figure, money_figure, stake_in
from tretten_replay.game.combinations import SHAPES
from tretten_replay.game.record.summary import WRITTEN
from tretten_replay.text.message import Layout, Message, Plural, joined
from tretten_replay.text.safe import safe
from tretten_replay.text.words import (
    PLACES,
    count_games,
    count_hands,
    date_in_figures,
    either,
    listed,
)
from tretten_replay.views.grid import Grid, Marked
from tretten_replay.views.score import scheme_name

TITLE, PLAYER = Message("Standings"), Message("Player")
_NOTHING_STORED = Message(
    "No hands are stored yet. Start with `tretten record` or `tretten import FILE`."
)
LOOKALIKES = Message("{names} count as different people: see `tretten players merge`.")
_SHAPE_HEADINGS = {
    "single": Message("Singles"),
    "pair": Message("Pairs"),
    "triple": Message("Triples"),
    "quad": Message("Quads"),
    "straight": Message("Straights"),
    "pairs": Message("Pair sets"),
}
_LEFT_OUT: dict[str, Callable[[int], str]] = {
    "void": lambda n: Plural("{count:,} void hand", "{count:,} void hands", n),
    "unfinished": lambda n: Plural("{count:,} unfinished hand", "{count:,} unfinished hands", n),
    "undated": lambda n: Plural("{count:,} undated hand", "{count:,} undated hands", n),
    OUT_OF_PERIOD: lambda n: Plural(
        "{count:,} hand outside the period", "{count:,} hands outside the period", n
    ),
}
_WINS = {
    "above": Message("{wins} where chance gives {expected:,.1f}: more than luck explains."),
    "within": Message("{wins} where chance gives {expected:,.1f}: too close to call."),
    "below": Message("{wins} where chance gives {expected:,.1f}: fewer than luck explains."),
}
_BEYOND_LUCK = {
    "above": Message("More wins than luck explains: {names}."),
    "below": Message("Fewer wins than luck explains: {names}."),
}
_HEAD_TO_HEAD, _HANDS = Message("Head to head"), Message("Hands")
_ONLY_MARKED = Message("Only those with * are more than luck.")
_POINTS, _WON, _RATING = Message("Points"), Message("Wins"), Message("Rating")
_CARDS, _PER_HAND, _BY_CHANCE = Message("Cards left"), Message("Per hand"), Message("By chance")
# What the ranking is called in each order, and the columns that it then begins with.
_ORDERS: dict[Order, tuple[str, tuple[str, ...]]] = {
    "points": (Message("Wins and ratings, in order of points"), (_WON, _HANDS, _BY_CHANCE)),
    "wins": (Message("Most wins first"), (_WON, _HANDS, _BY_CHANCE)),
    "cards": (Message("Fewest cards left per hand first"), (_PER_HAND, _CARDS)),
    "rating": (Message("Highest rating first, by places and recent form"), ()),
}
_RIVALS_SHOWN = 6
_PAIRS_NAMED = 3
_FAULTS_NAMED = 5


def facts(standings: Standings, alone: bool) -> list[str]:
    first, last = (
        day and date_in_figures(day) for day in (standings.first_date, standings.last_date)
    )
    hands, games = count_hands(standings.hands), count_games(standings.games)
    played = Message("{hands} in {games}", hands=hands, games=games)
    if alone:
        own = standings.players[0].hands
        played = Message("{own:,} of {hands} in {games}", own=own, hands=hands, games=games)
    days = first if first == last else Message("{first} to {last}", first=first, last=last)
    return [played, days] if days else [played]


def left_out(standings: Standings) -> str:
    """`2 void hands and 1 unfinished hand`."""
    return listed([_LEFT_OUT[reason](count) for reason, count in standings.left_out.items()])


def why_empty(standings: Standings, player: str | None, whole_store: bool) -> str:
    if not standings.left_out:
        return (
            _NOTHING_STORED if whole_store else Message("No hands to count: none has been dealt.")
        )
    if standings.hands:
        words = Message("No hands to count for {player}. Left out: {hands}.")
    else:
        words = Message("No hands to count. Left out: {hands}.")
    return words.fill(player=player, hands=left_out(standings))


def seal_alarms(ids: Sequence[str]) -> list[str]:
    """What comes before any figure or match that a changed record may have gone into."""
    if len(ids) > 1:
        words = Message("The seals of {games} are BROKEN: do not trust what follows.")
    else:
        words = Message("The seal of {games} is BROKEN: do not trust what follows.")
    return [words.fill(games=listed(_some(ids)))] if ids else []


def warnings(standings: Standings) -> list[str]:
    """What may make the figures other than the reader expects."""
    unread = Message("Not counted, since it cannot be read: {error}")
    more = Message("More files or games that cannot be read, and are not counted: {more:,}.")
    return [
        *_first_few([unread.fill(error=each) for each in standings.unreadable], more),
        *_first_few(standings.omitted, Message("More parts of files that are left out: {more:,}.")),
        *counting_warnings(standings),
    ]


def counting_warnings(standings: Standings) -> list[str]:
    """Games that may be counted twice, people who may be one, and what the points lack."""
    lines: list[str] = []
    if standings.repeated:
        repeated = Message("Several games have the id {ids}. Each of them is counted.")
        lines.append(repeated.fill(ids=either(_some(standings.repeated))))
    alike = Message("{ids} have the same date, players and results. Each of them is counted.")
    lines += _first_few(
        [alike.fill(ids=listed(_some(ids))) for ids in standings.doubles],
        Message("More games that may be counted twice: {more:,}."),
    )
    lines += [LOOKALIKES.fill(names=listed(names)) for names in standings.lookalikes]
    return [*lines, *_about_points(standings)]


def _about_points(standings: Standings) -> Iterator[str]:
    shown = _units_shown(standings)
    if len(shown) > 1:
        yield Message("The points are in {count} units, and are not added up.", count=len(shown))
    if shown and (tally := standings.units[-1]) not in shown:
        yield Plural(
            "{count:,} hand has no scoring: its cards left are not added to the points.",
            "{count:,} hands have no scoring: their cards left are not added to the points.",
            tally.hands,
        )
    if open_hands := sum(unit.open for unit in shown):
        yield Plural(
            "{count:,} hand is open, so its points may change: `tretten score` says why.",
            "{count:,} hands are open, so their points may change: `tretten score` says why.",
            open_hands,
        )
    if standings.unscored:
        yield Plural(
            "{count:,} hand has no points: its scoring lists no places for that many players.",
            "{count:,} hands have no points: their scoring lists no places for that many players.",
            standings.unscored,
        )


def _units_shown(standings: Standings) -> Sequence[Unit]:
    """A plain tally is in the ranking already, so it is shown as points only when asked for."""
    scored = [unit for unit in standings.units if not unit.is_tally]
    return scored or (standings.units if standings.order == "points" else ())


def _first_few(lines: Sequence[str], rest: Message) -> list[str]:
    more = len(lines) - _FAULTS_NAMED
    return [*lines[:_FAULTS_NAMED], rest.fill(more=more)] if more > 0 else list(lines)


def _some(ids: Sequence[str]) -> Sequence[str]:
    return _first_few(ids, Message("{more:,} more")) if len(ids) > _FAULTS_NAMED + 1 else ids


def verdicts(standings: Standings, alone: bool) -> list[str]:
    """What the figures can and cannot tell."""
    players = standings.players
    if alone:
        return verdicts_on(players[0])
    lines = _lead_in_rating(players, standings.clear_leads)
    for luck, words in _BEYOND_LUCK.items():
        if names := [player.player for player in players if player.wins_against_chance == luck]:
            lines.append(words.fill(names=listed(names)))
    return lines


def _lead_in_rating(players: Sequence[PlayerStats], leads: frozenset[tuple[str, str]]) -> list[str]:
    regulars = [player for player in players if not player.provisional]
    regulars = regulars if len(regulars) > 1 else list(players)
    best, *rest = ranked = [each.player for each in sorted(regulars, key=lambda p: -p.rating)]
    level = [name for name in rest if (best, name) not in leads]
    if level == rest:
        return [Message("Too close to call: luck alone could explain the lead in rating.")]
    if level:
        top = listed([best, *level])
        return [Message("Too close to call at the top: {names}, in rating.", names=top)]
    lead = Message("In rating, {name} leads by more than luck explains.", name=best)
    close = [listed(pair) for pair in pairwise(ranked) if pair not in leads]
    if len(close) > _PAIRS_NAMED:
        words = Message("Too close to call: {pairs}; and more below.")
    else:
        words = Message("Too close to call: {pairs}.")
    return [lead, words.fill(pairs=joined("; ", close[:_PAIRS_NAMED]))] if close else [lead]


def verdicts_on(player: PlayerStats) -> list[str]:
    wins = Plural("{count:,} win", "{count:,} wins", player.wins)
    luck = _WINS[player.wins_against_chance].fill(wins=wins, expected=player.expected_wins)
    if len(player.too_close_to) == len(player.head_to_head):
        return [luck, Message("In rating, too close to call against every opponent.")]
    close = Message("In rating, too close to call against {names}.")
    return [luck, close.fill(names=listed(player.too_close_to))] if player.too_close_to else [luck]


def _numbers(*counts: int) -> list[str]:
    return [figure(count) for count in counts]


def _tenths(number: float) -> str:
    return Layout("{number:,.1f}", number=number)


def _judged(cell: str, too_close: bool, winning: bool) -> str:
    return cell if too_close else Marked(cell, "*", "winning" if winning else "losing")


def leading(standings: Standings, alone: bool) -> list[tuple[Grid, list[str]]]:
    """The points and the ranking, each with its verdicts. What gives the order comes first."""
    points: list[tuple[Grid, list[str]]] = [(grid, []) for grid in _points(standings)]
    ranking = _ranking(standings, alone), verdicts(standings, alone)
    return [*points, ranking] if standings.order == "points" else [ranking, *points]


def _points(standings: Standings) -> list[Grid]:
    """A grid for each unit that any of the players has."""
    names = [each.player for each in standings.players]
    units = (unit for unit in _units_shown(standings) if not unit.totals.keys().isdisjoint(names))
    return [_points_in(unit, names) for unit in units]


def _points_in(unit: Unit, names: Sequence[str]) -> Grid:
    def row(name: str, total: Total) -> list[str]:
        shown = ((total.points, figure), (total.amount, money_figure if unit.unit else figure))
        gains = (write(exact(gain), True) for gain, write in shown if gain is not None)
        return [name, *gains, figure(total.hands)]

    totals = [(name, unit.totals[name]) for name in names if name in unit.totals]
    totals.sort(key=lambda each: -each[1].gain)
    first, money = totals[0][1], Message("Amount")
    headings = [PLAYER, *[_POINTS] * (first.points is not None)]
    headings += [*[money] * (first.amount is not None), _HANDS]
    legend = Message("The highest total first.") if totals[1:] else ""
    return Grid(headings, [row(*each) for each in totals], _unit_title(unit), legend)


def _unit_title(unit: Unit) -> str:
    worth = safe(unit.unit or "")
    worth = stake_in(exact(unit.stake), worth) if unit.stake else worth
    if unit.unit and not unit.stake:
        words = Message("Winnings in {worth}, at several stakes")
    elif unit.unit:
        words = Message("Points, at {worth} each")
    elif unit.stake:
        words = Message("Points (scoring: {scoring}), at {worth} each")
    elif unit.is_tally:
        words = Message("Points, where each card left costs 1")
    elif unit.scoring == WRITTEN:
        words = Message("Points as written")
    else:
        words = Message("Points (scoring: {scoring})")
    return words.fill(worth=worth, scoring=scheme_name(unit.scoring or ""))


def _ranking(standings: Standings, alone: bool) -> Grid:
    """What it is ordered by comes first, where a phone shows it."""
    players = standings.players

    def row(each: PlayerStats) -> list[str]:
        luck, known = each.wins_against_chance, each.hands_with_cards_known
        rating = Layout("{rating:.1f} ± {error:.1f}", rating=each.rating, error=each.rating_error)
        return [
            each.player,
            Marked(rating, "?") if each.provisional else rating,
            figure(each.hands),
            _judged(figure(each.wins), luck == "within", luck == "above"),
            _tenths(each.expected_wins),
            figure(each.losses),
            *((figure(each.cards_left), _tenths(each.cards_left / known)) if known else ("", "")),
        ]

    legend = []
    if any(each.provisional for each in players):
        few = Message("? fewer than {hands}")
        if standings.order == "rating" and not all(each.provisional for each in players):
            few = Message("? fewer than {hands}, and so listed last")
        legend.append(few.fill(hands=count_hands(PROVISIONAL_BELOW)))
    if any(each.wins_against_chance != "within" for each in players):
        legend.append(Message("* further from chance than luck explains"))
    title, first = _ORDERS[standings.order]
    usual = (PLAYER, _RATING, _HANDS, _WON, _BY_CHANCE, Message("Losses"), _CARDS, _PER_HAND)
    headings = tuple(dict.fromkeys((PLAYER, *first, *usual)))
    rows = [[cells[usual.index(each)] for each in headings] for cells in map(row, players)]
    title = Message("Wins and rating") if alone else title
    return Grid(headings, rows, title, joined("   ", legend))


def details(players: Sequence[PlayerStats], alone: bool) -> list[Grid]:
    grids = [_places(players), _streaks(players)]
    if moved := [each for each in players if each.fouls or any(each.shapes.values())]:
        grids.append(_shapes(moved))
    return [*grids, opponents(players[0]) if alone else _cross_table(players)]


def _places(players: Sequence[PlayerStats]) -> Grid:
    most = max(len(each.places) for each in players)
    rows = [[p.player, *_numbers(*p.places), *[""] * (most - len(p.places))] for p in players]
    unknown = any(sum(each.places) < each.hands for each in players)
    legend = Message("Where the record shows the place.") if unknown else ""
    return Grid((PLAYER, *PLACES[:most]), rows, Message("Places"), legend)


def _streaks(players: Sequence[PlayerStats]) -> Grid:
    def row(each: PlayerStats) -> list[str]:
        longest, streak = (
            (each.longest_winning_streak, each.longest_losing_streak),
            each.current_streak,
        )
        now = Message("won {hands}") if streak > 0 else Message("lost {hands}")
        return [each.player, *_numbers(*longest), now.fill(hands=abs(streak)) if streak else ""]

    headings = (PLAYER, Message("Most wins"), Message("Most losses"), Message("Now"))
    return Grid(headings, list(map(row, players)), Message("Streaks"))


def _shapes(players: Sequence[PlayerStats]) -> Grid:
    played = [shape for shape in SHAPES if any(each.shapes[shape] for each in players)]
    rows = []
    for each in players:
        # Singles are everybody's most common play, and so say nothing of a taste.
        best = max(count for shape, count in each.shapes.items() if shape != "single")
        liked = {shape for shape in SHAPES[1:] if each.shapes[shape] == best > 0}
        counts = {shape: figure(each.shapes[shape]) for shape in played}
        cells = (Marked(n, "*", "favourite") if s in liked else n for s, n in counts.items())
        rows.append([each.player, *cells, figure(each.fouls)])
    headings = (PLAYER, *(_SHAPE_HEADINGS[shape] for shape in played), Message("Fouls"))
    legend = Message("* the favourite, singles aside") if set(played) - {"single"} else ""
    return Grid(headings, rows, Message("Plays and fouls"), legend)


def _score(met: HeadToHead) -> str:
    score = Layout("{ahead:,}–{behind:,}", ahead=met.ahead, behind=met.behind)
    return _judged(score, met.too_close, met.ahead > met.behind)


def opponents(player: PlayerStats) -> Grid:
    rows = [(met.opponent, figure(met.hands), _score(met)) for met in player.head_to_head]
    headings = (Message("Opponent"), _HANDS, Message("Ahead–behind"))
    return Grid(headings, rows, _HEAD_TO_HEAD, _ONLY_MARKED)


def most_active(players: Sequence[PlayerStats], count: int) -> list[PlayerStats]:
    """Those with the most hands, in the order given."""
    chosen = {each.player for each in sorted(players, key=lambda each: -each.hands)[:count]}
    return [each for each in players if each.player in chosen]


def _cross_table(players: Sequence[PlayerStats]) -> Grid:
    shown = most_active(players, _RIVALS_SHOWN)
    names = [each.player for each in shown]
    rows = []
    for each in shown:
        scores = {met.opponent: _score(met) for met in each.head_to_head}
        rows.append([each.player, *(scores.get(name, "") for name in names)])
    some = Message("Head to head, the {count} with most hands", count=len(shown))
    legend = joined(" ", [Message("Hands finished ahead–behind."), _ONLY_MARKED])
    return Grid(
        (PLAYER, *names), rows, some if len(shown) < len(players) else _HEAD_TO_HEAD, legend
    )
