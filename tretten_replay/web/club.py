"""The club: past evenings, standings and players, as the pages that the commands write."""

import re
from collections.abc import Callable, Hashable
from functools import partial, wraps
from hashlib import sha256
from typing import Annotated, ParamSpec, cast

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse, Response

from tretten_replay.app.club import extent, load_for
from tretten_replay.formats.files import exported
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.names import unaccented
from tretten_replay.game.record.game import Game
from tretten_replay.game.record.public import public_game
from tretten_replay.store.ledger import StoredGame
from tretten_replay.text.message import Message
from tretten_replay.views import standings
from tretten_replay.views.html import club_pages as pages
from tretten_replay.views.html.club_pages import Kind, Link, address
from tretten_replay.web.errors import CANNOT_SHOW, status_of
from tretten_replay.web.languages import switch
from tretten_replay.web.site import CanRecord, ThisSite
from tretten_replay.web.worker import Job, Work, Worker

router = APIRouter(prefix="/club", include_in_schema=False)

# A page on more than this would slow the moves, so it is left to a worker.
QUICK_HANDS, QUICK_EVENTS = 300, 1000
_PATIENCE_SECONDS = 1.0
# Apart, so that no page waits for a review.
REVIEWS, LONG_PAGES = Worker(), Worker()

_CLUB = Link(Message("The club"), address(""))
_P = ParamSpec("_P")
Number = Annotated[int, Query(ge=1)]
Frame = Callable[..., tuple[str, str]]  # `pages.framed`, which still needs a page and its switch


def _reply(
    request: Request, frame: Frame, page: str, status: int = 200, refresh: str = ""
) -> Response:
    page, policy = frame(page, languages=switch(request))
    headers = {"content-security-policy": policy} | ({"refresh": refresh} if refresh else {})
    return HTMLResponse(page.encode(errors="replace"), status, headers)


def _refusing_in_a_page(route: Callable[_P, Response]) -> Callable[_P, Response]:
    """For a route that takes the `request`."""

    @wraps(route)
    def tried(*arguments: _P.args, **named: _P.kwargs) -> Response:
        try:
            return route(*arguments, **named)
        except TrettenError as error:
            page = pages.notice(CANNOT_SHOW, error.message)
            frame = partial(pages.framed, tabs=[], up=_CLUB)
            return _reply(cast(Request, named["request"]), frame, page, status_of(error))

    return tried


@router.get("")
@_refusing_in_a_page
def evenings(
    request: Request, site: ThisSite, page: Number = 1, player: str | None = None
) -> Response:
    return _reply(request, _club_frame("", player), pages.evenings_page(site.path, page, player))


@router.get("/standings")
@_refusing_in_a_page
def ranking(request: Request, site: ThisSite, player: str | None = None) -> Response:
    frame, work = _club_frame("standings", player), partial(pages.club_standings, site.path, player)
    hands, events = extent(site.path)
    if hands <= QUICK_HANDS:
        return _reply(request, frame, work())
    version = f"{events}-{site.path.stat().st_mtime_ns}"
    return _from_worker(LONG_PAGES, request, frame, (site.path, player), version, work)


@router.get("/log")
@_refusing_in_a_page
def log(request: Request, site: ThisSite, can_record: CanRecord, game: str) -> Response:
    seen = load_for(site.path, game, can_record)
    name = re.sub(r"[^a-z0-9]+", "-", unaccented(seen.id).lower()).strip("-")[:80] or "game"
    headers = {"content-disposition": f'attachment; filename="{name}.jsonl"'}  # not a message
    return Response(b"".join(exported([seen], "jsonl", set())), 200, headers, "application/jsonl")


@router.get("/review")
@_refusing_in_a_page
def review(request: Request, site: ThisSite, game: str, part: Number = 1) -> Response:
    """The same for a recorder as for a watcher, so they share one."""
    awaited = request.query_params.get("of", "")
    job = REVIEWS.find(((site.path, game, part), awaited))
    if job and not job.ended.wait(_PATIENCE_SECONDS):  # which spares loading the game again
        return _not_yet(job, request, _evening_frame(game, "review"), awaited)
    seen = public_game(load_for(site.path, game, can_record=True), with_moves=False)
    parts = pages.review_parts(len(seen.hands))
    part = min(part, len(parts))
    frame = _evening_frame(seen.id, "review", parts=pages.part_links(seen.id, parts, part))
    if not parts:
        text = Message("A hand is reviewed once it is over.")
        return _reply(request, frame, pages.notice(Message("Nothing to review yet"), text))
    work = partial(pages.club_review, site.path, seen.id, parts[part - 1])
    return _from_worker(REVIEWS, request, frame, (site.path, seen.id, part), _version(seen), work)


@router.get("/{kind}")
@_refusing_in_a_page
def evening(
    request: Request, site: ThisSite, can_record: CanRecord, kind: Kind, game: str
) -> Response:
    seen = load_for(site.path, game, can_record)
    frame = _evening_frame(seen.id, kind, is_cut=not isinstance(seen, StoredGame))
    if len(seen.events) <= QUICK_EVENTS:
        return _reply(request, frame, pages.evening_page(seen, kind))
    work = partial(pages.stored_evening_page, site.path, seen.id, kind, can_record)
    subject = site.path, seen.id, kind, can_record
    return _from_worker(LONG_PAGES, request, frame, subject, _version(seen), work)


def _club_frame(page: str, player: str | None) -> Frame:
    up = None if player is None else Link(standings.TITLE, address("standings"))
    return partial(pages.framed, tabs=pages.club_tabs(page, player), up=up)


def _evening_frame(
    game: str, kind: Kind, parts: list[Link] | None = None, is_cut: bool = False
) -> Frame:
    tabs = pages.evening_tabs(game, kind)
    return partial(pages.framed, tabs=tabs, game=game, up=_CLUB, parts=parts, is_cut=is_cut)


def _version(game: Game) -> str:
    """Its fingerprint, with a broken seal and whatever a watcher sees beyond the sealed part."""
    beyond = game.faults, game.events[len(game.written or ()) :]
    return f"{game.fingerprint}-{sha256(ascii(beyond).encode()).hexdigest()[:12]}"


def _from_worker(
    worker: Worker, request: Request, frame: Frame, subject: Hashable, version: str, work: Work
) -> Response:
    """A page that waits asks again for the version that it began with, though play goes on."""
    awaited = request.query_params.get("of", "")
    if job := worker.find((subject, awaited)):
        version = awaited
    job = job or worker.find((subject, version)) or worker.start((subject, version), work)
    if job is None or not job.ended.wait(_PATIENCE_SECONDS):
        return _not_yet(job, request, frame, version)
    if isinstance(job.result, TrettenError):
        worker.forget((subject, version))  # so that asking again tries again
        raise job.result
    return _reply(request, frame, job.result)


def _not_yet(job: Job | None, request: Request, frame: Frame, version: str) -> Response:
    again = request.url.include_query_params(of=version)
    refresh = f"{1 if job else 10};url={again.path}?{again.query}"
    if job is None:
        text = Message("Several others are being worked out. This page will try again by itself.")
        return _reply(
            request, frame, pages.notice(Message("The server is busy"), text), 503, refresh
        )
    text = Message("It will show here by itself. The game can go on meanwhile.")
    title = Message("Waiting its turn") if job.done is None else Message("Working it out")
    return _reply(request, frame, pages.notice(title, text, job.done or 0), 202, refresh)
