"""A refusal, with a status that says what kind it is: as JSON, or as a page for a browser."""

from collections.abc import Sequence
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, Response
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from tretten_replay.game.errors import TrettenError
from tretten_replay.store.errors import ConflictError, StoreError, UnknownGameError
from tretten_replay.text.message import Layout, Message, capitalised, joined
from tretten_replay.text.translation import said
from tretten_replay.views.audit.case_rows import with_full_stop
from tretten_replay.views.html.pages import render
from tretten_replay.web.languages import is_for_a_page, switch

_STATUSES = {UnknownGameError: 404, ConflictError: 409, StoreError: 503, TrettenError: 422}
_OF_THE_ROUTER = {
    400: Message("the request cannot be read"),
    404: Message("there is nothing at this address"),
    405: Message("this address does not take that method"),
}
CANNOT_SHOW = Message("That cannot be shown")
_NOT_JSON = Message("the body must be JSON, sent with Content-Type: application/json")
_OUR_FAULT = Message("tretten failed at this: its terminal says why")


class Refusal(BaseModel):
    detail: str


def refusal(
    request: Request, status: int, cause: str, headers: dict[str, str] | None = None
) -> Response:
    if _is_read_by_a_person(request):
        words = CANNOT_SHOW, with_full_stop(capitalised(cause))
        return refusing_page(request, status, words, headers)
    body = Refusal(detail=said(cause).encode(errors="replace").decode()).model_dump_json()
    return Response(body, status, headers, "application/json")


def refusing_page(
    request: Request, status: int, words: Sequence[str], headers: dict[str, str] | None
) -> Response:
    """The first of the `words` is its heading."""
    page = render("no_key.html", heading=words[0], lines=words[1:], languages=switch(request))
    return HTMLResponse(page.encode(errors="replace"), status, headers)


def _is_read_by_a_person(request: Request) -> bool:
    return is_for_a_page(request) and "text/html" in request.headers.get("accept", "")


async def refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        ours = isinstance(error.detail, Message)
        cause = error.detail if ours else _OF_THE_ROUTER.get(error.status_code, error.detail)
        return refusal(request, error.status_code, cause, dict(error.headers or {}))
    if isinstance(error, RequestValidationError):
        if "json" not in request.headers.get("content-type", "json"):
            return refusal(request, 422, _NOT_JSON)
        if _is_read_by_a_person(request):
            return refusal(request, 422, _OF_THE_ROUTER[400])
        faults = (
            Layout("{field}: {cause}", field=".".join(map(str, each["loc"])), cause=each["msg"])
            for each in error.errors()[:3]
        )
        return refusal(request, 422, joined("; ", faults))
    if not isinstance(error, TrettenError):
        return refusal(request, 500, _OUR_FAULT)
    return refusal(request, status_of(error), error.message)


def status_of(error: TrettenError) -> int:
    return next(status for kind, status in _STATUSES.items() if isinstance(error, kind))


REFUSALS: dict[int | str, dict[str, Any]] = {  # not a message
    "4XX": {"model": Refusal, "description": "Refused, and nothing was stored"},
    503: {"model": Refusal, "description": "The store cannot be used just now"},
}
HANDLERS = dict.fromkeys((HTTPException, RequestValidationError, TrettenError, Exception), refused)
