"""The written pages as a server shows them: made from the store, and with a way to get about."""

import re
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import quote, urlencode

from tretten_replay.analysis.audit.case_file import audit
from tretten_replay.analysis.standings.tally import in_order
from tretten_replay.app.club import load_for, past_evenings
from tretten_replay.app.scoring import evening_of
from tretten_replay.app.standings import standings_of_store
from tretten_replay.game.amounts import exact, figure
from tretten_replay.game.record.game import Game
from tretten_replay.game.record.public import public_game
from tretten_replay.game.record.replay import replay
from tretten_replay.text.message import Message, Plural, capitalised, joined
from tretten_replay.text.words import count_games, count_hands, date_in_figures
from tretten_replay.views import standings
from tretten_replay.views.audit.case_rows import NoCommands, with_full_stop
from tretten_replay.views.html.audit_page import audit_page
from tretten_replay.views.html.pages import render
from tretten_replay.views.html.replay_page import replay_page
from tretten_replay.views.html.score_page import score_page
from tretten_replay.views.html.standings_page import standings_page
from tretten_replay.views.remarks import HELD_BACK
from tretten_replay.views.seal import seal_warning

Kind = Literal["score", "replay", "audit", "review"]

HANDS_A_REVIEW = 12
_TABS = {
    "score": Message("Score"),
    "replay": Message("Replay"),
    "audit": Message("Audit"),
    "review": Message("Review"),
}
_EVENINGS, _VOID = Message("Evenings"), Message("void")
_NOTHING_YET = Message("Nothing here yet")
_POLICY = (  # not a message
    "default-src 'none'; img-src data:; style-src {styles}; script-src {script}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADING = '<header class="masthead">'  # not a message
_STYLE = re.compile(r"<style>(.*?)</style>", re.DOTALL)


class Link(NamedTuple):
    label: str
    to: str
    current: bool = False


def address(page: str, /, **query: object) -> str:
    """An id or a name may hold anything, so it is never part of the path."""
    given = urlencode({key: value for key, value in query.items() if value is not None})
    return "/club" + f"/{page}" * bool(page) + f"?{given}" * bool(given)


def evenings_page(path: Path, page: int, player: str | None) -> str:
    found = past_evenings(path, page, player)
    evenings = [
        {
            "to": address("score", game=each.game),
            "when": date_in_figures(each.date) if each.date else Message("Undated"),
            "title": each.title,
            "facts": joined(" · ", [count_hands(each.hands), _VOID if each.void else None]),
            "totals": [
                (name, total, "" if total is None else figure(exact(round(total, 6)), signed=True))
                for name, total in (totals or dict.fromkeys(each.players)).items()
            ],
        }
        for each, totals in found.shown
    ]
    turns = (Message("Newer"), found.page - 1), (Message("Older"), found.page + 1)
    place = Message("page {page:,} of {pages:,}", page=found.page, pages=found.pages)
    return render(
        "evenings.html",
        title=player or _EVENINGS,
        facts=joined(" · ", [count_games(found.games), place if found.pages > 1 else None]),
        evenings=evenings,
        empty=Message("No evenings yet. Each one that you keep the score of will be here."),
        turns=[
            Link(label, address("", player=player, page=number))
            for label, number in turns
            if 1 <= number <= found.pages
        ],
    )


def club_standings(path: Path, player: str | None) -> str:
    found = standings_of_store(path, player, None, None)
    if not found.players:
        return notice(_NOTHING_YET, standings.why_empty(found, player, whole_store=False))
    return standings_page(
        in_order(found, found.played_for),
        alone=player is not None,
        own_page=lambda name: address("standings", player=name),
    )


def stored_evening_page(path: Path, name: str, kind: Kind, can_record: bool) -> str:
    return evening_page(load_for(path, name, can_record), kind)


def evening_page(game: Game, kind: Kind) -> str:
    if kind == "replay":
        return replay_page(replay(game))
    if kind == "audit":
        return audit_page(audit(game), NoCommands())
    result, alarm = replay(game), seal_warning(game)
    evening = evening_of(result, game.rules.scheme)
    doubt = Plural(
        "{count:,} finding is open, and may change the score: see the audit.",
        "{count:,} findings are open, and may change the score: see the audit.",
        evening.open_findings,
    )
    doubts = [doubt] if evening.open_findings else []
    return score_page([evening], result, [alarm] if alarm else [], doubts)


def review_parts(hands: int) -> list[range]:
    firsts = range(1, hands + 1, HANDS_A_REVIEW)
    return [range(first, min(first + HANDS_A_REVIEW, hands + 1)) for first in firsts]


def club_review(path: Path, name: str, numbers: range) -> Iterator[float | str]:
    """How much is done, as it goes, and then the page. Nobody gets advice on a hand under way."""
    from tretten_replay.analysis.review.hand_review import review_hand
    from tretten_replay.app.review import plan_review
    from tretten_replay.views import review
    from tretten_replay.views.html.review_page import review_page

    game = public_game(load_for(path, name, can_record=True), with_moves=False)
    plan = plan_review([game], None, None, None, seed=0)
    hands, reviews = [each for each in plan.hands if each.record.number in numbers], []
    for hand in hands:
        reviews.append(review_hand(hand))
        yield len(reviews) / (len(hands) + 1)
    yield review_page(reviews, replay(game), None, review.seal_alarms(plan), review.warnings(plan))


def notice(title: str, text: str, progress: float | None = None) -> str:
    text = with_full_stop(capitalised(text))
    return render("notice.html", title=title, text=text, progress=progress)


def club_tabs(page: str, player: str | None) -> list[Link]:
    if player is None:
        tabs = {"": _EVENINGS, "standings": standings.TITLE}
    else:
        tabs = {"standings": Message("Results"), "": _EVENINGS}
    return [Link(label, address(to, player=player), to == page) for to, label in tabs.items()]


def evening_tabs(game: str, kind: Kind) -> list[Link]:
    return [Link(label, address(to, game=game), to == kind) for to, label in _TABS.items()]


def part_links(game: str, parts: list[range], shown: int) -> list[Link]:
    words = Message("Hands {first} to {last}")
    labels = [words.fill(first=each[0], last=each[-1]) for each in parts if len(parts) > 1]
    return [
        Link(label, address("review", game=game, part=part), part == shown)
        for part, label in enumerate(labels, 1)
    ]


def framed(
    page: str,
    tabs: list[Link],
    languages: dict[str, str],
    game: str | None = None,
    up: Link | None = None,
    parts: list[Link] | None = None,
    is_cut: bool = False,
) -> tuple[str, str]:
    """The page with the club's bars, and a policy that allows only its own style and script."""
    frame = render(
        "club_frame.html",
        app=Link(Message("The table"), "/#/g/" + quote(game, safe="") if game else "/"),
        up=up,
        log=game and Link(Message("Log"), address("log", game=game)),
        tabs=tabs,
        languages=languages,
        parts=parts,
        remark=HELD_BACK if is_cut else "",
        label=Message("The club"),
    )
    style, bars = frame.split("</style>\n", 1)
    head, body = page.split("</head>", 1)
    head += f"{style}</style>"
    body = body.replace(_HEADING, bars + _HEADING, 1)
    styles, script = " ".join(map(_hash, _STYLE.findall(head))), _hash(render("replay_script.html"))
    policy = _POLICY.format(styles=styles, script=script)
    return f"{head}</head>{body}", policy


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
