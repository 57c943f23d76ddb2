"""Standings as sentences and grids of plain text, the same for a terminal and a page."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tretten_replay.analysis.people import lookalikes
from tretten_replay.analysis.ratings import ratings_differ
from tretten_replay.analysis.standings import PROVISIONAL_BELOW, PlayerStats, Standings
from tretten_replay.game.combinations import SHAPES
from tretten_replay.game.messages import PLACES, counted, listed

_SHAPE_NAMES = dict(
    zip(SHAPES, ("singles", "pairs", "triples", "quads", "straights", "pair sets"), strict=True)
)
_RIVALS_SHOWN = 6
_PAIRS_NAMED = 3


class Grid(NamedTuple):
    """The first column is a name; the others are figures. A cell ending in `*` stands out."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    legend: str = ""


def facts(standings: Standings, alone: bool) -> list[str]:
    dates = dict.fromkeys(filter(None, (standings.first_date, standings.last_date)))
    played = f"{counted(standings.hands, 'hand')} in {counted(standings.games, 'game')}"
    if alone:
        played = f"{standings.players[0].hands:,} of {played}"
    return [played, " to ".join(dates)] if dates else [played]


def left_out(standings: Standings) -> str:
    """`2 void hands and 1 unfinished hand`."""
    parts = [
        f"{counted(count, 'hand')} outside the period"
        if reason == "out of period"
        else counted(count, f"{reason} hand")
        for reason, count in standings.left_out.items()
    ]
    return listed(parts)


def warnings(standings: Standings) -> list[str]:
    """What may make the figures other than the reader expects."""
    lines = []
    if repeated := standings.repeated:
        more = f" and {counted(len(repeated) - 1, 'other id')}" if repeated[1:] else ""
        lines.append(f"Several games have the id {repeated[0]}{more}. Each of them is counted.")
    lines += [
        f"{listed(names)} count as different people: see `tretten players merge`."
        for names in lookalikes(player.player for player in standings.players)
    ]
    return lines


def verdicts(standings: Standings, alone: bool) -> list[str]:
    """What the figures can and cannot tell."""
    players = standings.players
    if alone:
        return _verdicts_on(players[0])
    regulars = [player for player in players if not player.provisional]
    regulars = regulars if len(regulars) > 1 else list(players)
    regulars.sort(key=lambda player: -player.rating)
    best = regulars[0]
    level = [player.player for player in regulars if player is not best and _close(best, player)]
    if level and len(level) == len(regulars) - 1:
        lines = ["Too close to call: luck alone could explain the lead in rating."]
    elif level:
        lines = [f"Too close to call at the top: {listed([best.player, *level])}."]
    else:
        lines = [f"{best.player} leads by more than luck explains."]
        close = [
            f"{upper.player} and {lower.player}"
            for upper, lower in pairwise(regulars)
            if _close(upper, lower)
        ]
        if close:
            more = "; and more below" if close[_PAIRS_NAMED:] else ""
            lines.append(f"Too close to call: {'; '.join(close[:_PAIRS_NAMED])}{more}.")
    for luck, amount in (("above", "More"), ("below", "Fewer")):
        if names := [player.player for player in players if player.wins_against_chance == luck]:
            lines.append(f"{amount} wins than luck explains: {listed(names)}.")
    return lines


def _close(one: PlayerStats, other: PlayerStats) -> bool:
    return not ratings_differ(one.rating - other.rating, one.rating_error, other.rating_error)


def _verdicts_on(player: PlayerStats) -> list[str]:
    luck = {
        "above": "more than luck explains",
        "within": "too close to call",
        "below": "fewer than luck explains",
    }[player.wins_against_chance]
    lines = [
        f"{counted(player.wins, 'win')} where chance gives {player.expected_wins:,.1f}: {luck}."
    ]
    if len(player.too_close_to) == len(player.head_to_head):
        lines.append("In rating, too close to call against every opponent.")
    elif player.too_close_to:
        lines.append(f"In rating, too close to call against {listed(player.too_close_to)}.")
    return lines


def ranking(players: Sequence[PlayerStats]) -> Grid:
    rows = [
        (
            each.player,
            f"{each.rating:.1f} ± {each.rating_error:.1f}{'?' if each.provisional else ''}",
            f"{each.hands:,}",
            f"{each.wins:,}{'' if each.wins_against_chance == 'within' else '*'}",
            f"{each.expected_wins:,.1f}",
            f"{each.losses:,}",
            f"{each.cards_left:,}" if each.hands_with_cards_known else "",
            f"{each.cards_left / each.hands_with_cards_known:.1f}"
            if each.hands_with_cards_known
            else "",
        )
        for each in players
    ]
    legend = []
    if any(each.provisional for each in players):
        legend.append(f"? fewer than {PROVISIONAL_BELOW} hands")
    if any(each.wins_against_chance != "within" for each in players):
        legend.append("* further from chance than luck explains")
    headings = (
        "Player",
        "Rating",
        "Hands",
        "Wins",
        "By chance",
        "Losses",
        "Cards left",
        "Per hand",
    )
    return Grid("Standings", headings, rows, "   ".join(legend))


def details(players: Sequence[PlayerStats], alone: bool) -> list[Grid]:
    grids = [_places(players), _streaks(players)]
    if moved := [each for each in players if each.fouls or any(each.shapes.values())]:
        grids.append(_shapes(moved))
    return [*grids, _opponents(players[0]) if alone else _cross_table(players)]


def _places(players: Sequence[PlayerStats]) -> Grid:
    most = max(len(each.places) for each in players)
    rows = [
        (each.player, *(f"{n:,}" for n in each.places), *[""] * (most - len(each.places)))
        for each in players
    ]
    unknown = any(sum(each.places) < each.hands for each in players)
    legend = "Where the record shows the place." if unknown else ""
    return Grid("Places", ("Player", *PLACES[:most]), rows, legend)


def _streaks(players: Sequence[PlayerStats]) -> Grid:
    def now(streak: int) -> str:
        return f"{'won' if streak > 0 else 'lost'} {abs(streak)}" if streak else ""

    rows = [
        (
            p.player,
            f"{p.longest_winning_streak}",
            f"{p.longest_losing_streak}",
            now(p.current_streak),
        )
        for p in players
    ]
    return Grid("Streaks", ("Player", "Most wins", "Most losses", "Now"), rows)


def _shapes(players: Sequence[PlayerStats]) -> Grid:
    totals = {shape: sum(each.shapes[shape] for each in players) for shape in SHAPES}
    played = [shape for shape in SHAPES if totals[shape]]
    rows = []
    for each in players:
        # Singles are everybody's most common play, and so say nothing of a taste.
        best = max(count for shape, count in each.shapes.items() if shape != "single")
        liked = {shape for shape in SHAPES[1:] if each.shapes[shape] == best > 0}
        counts = [f"{each.shapes[shape]:,}" + "*" * (shape in liked) for shape in played]
        rows.append((each.player, *counts, f"{each.fouls:,}"))
    headings = ("Player", *(_SHAPE_NAMES[shape].capitalize() for shape in played), "Fouls")
    legend = "* the favourite, singles aside" if set(played) - {"single"} else ""
    return Grid("Plays and fouls", headings, rows, legend)


def _opponents(player: PlayerStats) -> Grid:
    rows = [
        (
            each.opponent,
            f"{each.hands:,}",
            f"{each.ahead:,}",
            f"{each.behind:,}",
            "too close to call"
            if each.too_close
            else f"{'ahead' if each.ahead > each.behind else 'behind'}*",
        )
        for each in player.head_to_head
    ]
    headings = ("Opponent", "Hands", "Ahead", "Behind", "Verdict")
    legend = "" if all(each.too_close for each in player.head_to_head) else "* more than luck"
    return Grid("Head to head", headings, rows, legend)


def most_active(players: Sequence[PlayerStats], count: int) -> list[PlayerStats]:
    """Those with the most hands, in the order given."""
    chosen = {each.player for each in sorted(players, key=lambda each: -each.hands)[:count]}
    return [each for each in players if each.player in chosen]


def _cross_table(players: Sequence[PlayerStats]) -> Grid:
    shown = most_active(players, _RIVALS_SHOWN)
    names = [each.player for each in shown]
    rows = []
    for each in shown:
        scores = {
            met.opponent: f"{met.ahead}–{met.behind}{'' if met.too_close else '*'}"
            for met in each.head_to_head
        }
        rows.append((each.player, *(scores.get(name, "") for name in names)))
    legend = "Hands finished ahead–behind. Only those with * are more than luck."
    title = "Head to head" + f", the {len(shown)} with most hands" * (len(shown) < len(players))
    return Grid(title, ("Player", *names), rows, legend)
