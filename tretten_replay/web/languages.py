"""Which language a request is answered in, and the switch that a phone chooses another by."""

import re
from collections.abc import Iterator
from urllib.parse import quote, urlencode

from fastapi import Request
from fastapi.responses import RedirectResponse, Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from tretten_replay.text.catalogues import ENGLISH, catalogue_of, locale_named, locales
from tretten_replay.text.translation import speak

COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow
_COOKIE, _ASKED = "tretten-locale", "locale"
_WANTED = re.compile(r"([\w-]+)\s*(?:;\s*q=(0(?:\.[0-9]*)?|1(?:\.0*)?))?", re.IGNORECASE)


def by_preference(accept_language: str) -> list[str]:
    """The header's languages, but for those that it refuses and those that cannot be read."""
    parts = (_WANTED.fullmatch(each.strip()) for each in accept_language.split(","))
    weighed = [(float(each[2] or 1), each[1]) for each in parts if each]
    return [name for weight, name in sorted(weighed, key=lambda each: -each[0]) if weight]


def switch(request: Request) -> dict[str, str]:
    """For each locale, the address of this page in it. With no key, nothing asked is echoed."""
    query = _other_parameters(request) if getattr(request.state, "role", None) else []
    return {each: "?" + urlencode([*query, (_ASKED, each)]) for each in locales()}


def is_for_a_page(request: Request) -> bool:
    path: str = request.scope["path"]
    return request.method in ("GET", "HEAD") and not path.startswith(("/api/", "/static/"))


class Languages:
    """The API has no switch and no `fallback`: a page's script asks it for the page's language."""

    def __init__(self, app: ASGIApp, fallback: str) -> None:
        self.app, self.fallback = app, fallback

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        locale = next(filter(None, map(locale_named, self._wishes(Request(scope)))), ENGLISH)
        # Never undone: the task is this request's own, and a crash is answered further out.
        speak(catalogue_of(locale))

        async def send_with_language(event: Event) -> None:
            if event["type"] == "http.response.start" and not scope["path"].startswith("/static/"):
                headers = MutableHeaders(scope=event)
                headers["content-language"] = locale
                headers.add_vary_header("Accept-Language, Cookie")  # not a message
            await send(event)

        return await self.app(scope, receive, send_with_language)

    def _wishes(self, request: Request) -> Iterator[str]:
        is_page = is_for_a_page(request)
        yield request.query_params.get(_ASKED, "")
        if is_page:
            yield request.cookies.get(_COOKIE, "")
        yield from by_preference(",".join(request.headers.getlist("accept-language")))
        if is_page:
            yield self.fallback


def switched(request: Request) -> Response | None:
    """A choice becomes a cookie, and leaves the address bar, so that no shared link makes it."""
    locale = locale_named(request.query_params.get(_ASKED, ""))
    if not (locale and is_for_a_page(request)):
        return None
    query = urlencode(_other_parameters(request))
    response = RedirectResponse(own_path(request) + f"?{query}" * bool(query), 303)
    response.set_cookie(_COOKIE, locale, COOKIE_SECONDS, httponly=True, samesite="lax")
    return response


def own_path(request: Request) -> str:
    """To be sent back to. With two slashes it would name another host."""
    return "/" + quote(request.scope["path"].lstrip("/"))


def _other_parameters(request: Request) -> list[tuple[str, str]]:
    """A key is never written into a page. `of` is the version that a slow page waited for."""
    given = request.query_params.multi_items()
    return [(name, value) for name, value in given if name not in (_ASKED, "key", "of")]
