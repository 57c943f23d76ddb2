"""Who may do what. Every request passes here first, so a new route is closed until it has a key."""

import hashlib
import os
import re
from urllib.parse import unquote

from fastapi import Request
from fastapi.responses import RedirectResponse, Response
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from tretten_replay.text.message import Flag, Message
from tretten_replay.views.phone.invitation import NO_KEY_PAGE
from tretten_replay.web.errors import refusal, refusing_page
from tretten_replay.web.languages import COOKIE_SECONDS, is_for_a_page, own_path, switched
from tretten_replay.web.site import CanRecord, Site

MAX_BODY = 64 * 1024
_READING = ("GET", "HEAD")
# A route that sets one of these itself keeps its own.
_HEADERS = {
    "content-security-policy": "; ".join(  # not a message
        (
            "default-src 'none'",
            *(f"{kind}-src 'self'" for kind in ("script", "style", "connect", "manifest")),
            "img-src 'self' data:",
            "base-uri 'none'",
            "form-action 'self'",
            "frame-ancestors 'none'",
        )
    ),
    "cache-control": "no-store",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}
_UNKNOWN_HOST = Message(
    "this server is not known by that name: use its link, or start it with {flag}",
    flag=Flag("name"),
)
_NO_KEY = Message("this needs a key: scan the code that `tretten serve` shows")
_WATCHING = Message("this link is for watching, and can change nothing")
_NOT_FOR_WATCHERS = Message("this link is for watching, and may not see that")
_FOREIGN = Message("a page from elsewhere may not write here")
_TOO_LONG = Message("the request is over the limit of {most} KiB", most=MAX_BODY // 1024)


async def recorders_only(can_record: CanRecord) -> None:
    """A dependency for a route that only reads, but is not for watchers."""
    if not can_record:
        raise HTTPException(403, _NOT_FOR_WATCHERS)


async def decode_path(request: Request) -> None:
    """A dependency of every route, since the API's are matched while they are still encoded."""
    if request.scope["path"].startswith("/api/"):
        request.path_params.update({key: unquote(raw) for key, raw in request.path_params.items()})


class Guards:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app, self.site = app, site
        self.hosts = site.reach.names
        # Browsers share cookies between ports, and another store may be served on another.
        self.cookie = f"tretten-{hashlib.sha256(os.fsencode(site.path.absolute())).hexdigest()[:8]}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        if scope["path"].startswith("/api/"):  # a game's id may hold a slash: see `decode_path`
            scope["path"] = scope["raw_path"].decode("latin-1")
        received = 0

        async def receive_within_limit() -> Event:
            nonlocal received
            event = await receive()
            received += len(event.get("body", b""))
            if received > MAX_BODY:
                raise HTTPException(413, _TOO_LONG)
            return event

        async def send_with_headers(event: Event) -> None:
            if event["type"] == "http.response.start":
                headers = MutableHeaders(scope=event)
                if "etag" in headers:  # kept, but checked each time, so an upgrade shows at once
                    headers.setdefault("cache-control", "no-cache")
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(event)

        answer = self._turned_away(Request(scope)) or self.app
        await answer(scope, receive_within_limit, send_with_headers)
        if scope["method"] not in _READING:
            self.site.feed.wake()
        return None

    def _turned_away(self, request: Request) -> Response | None:
        path, headers = request.scope["path"], request.headers
        host, reading = headers.get("host", ""), request.method in _READING
        if "key" not in request.query_params and (response := switched(request)):
            return response
        if not self._is_known(host, request.scope):
            return refusal(request, 400, _UNKNOWN_HOST)
        if not reading and headers.get("origin", f"http://{host}") != f"http://{host}":
            return refusal(request, 403, _FOREIGN)
        if reading and path.startswith("/static/"):
            return None
        if is_for_a_page(request) and "key" in request.query_params:
            return self._let_in(request)
        scheme, _, key = headers.get("authorization", "").partition(" ")
        key = key.strip() if scheme.lower() == "bearer" else request.cookies.get(self.cookie, "")
        role = request.state.role = self.site.keys.role_of(key)
        if role is None:
            wanted = {"www-authenticate": "Bearer"}
            if is_for_a_page(request):
                return refusing_page(request, 401, NO_KEY_PAGE, wanted)
            return refusal(request, 401, _NO_KEY, wanted)
        return None if reading or role == "record" else refusal(request, 403, _WATCHING)

    def _is_known(self, host: str, scope: Scope) -> bool:
        """The address that a request came in at is ours, even if it is new since the start."""
        name = re.sub(r":[0-9]+$", "", host.lower()).strip("[]")
        return name.removesuffix(".") in self.hosts or name == (scope.get("server") or (None,))[0]

    def _let_in(self, request: Request) -> Response:
        """A link's key becomes a cookie, and leaves the address bar."""
        key = request.query_params["key"]
        response = switched(request) or RedirectResponse(own_path(request), 303)
        if self.site.keys.role_of(key):
            # Under "strict", a link that is opened from a chat would arrive without it.
            response.set_cookie(self.cookie, key, COOKIE_SECONDS, httponly=True, samesite="lax")
        return response
