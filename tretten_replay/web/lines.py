"""Write to a game: see `app/recording/shared.py`."""

from collections.abc import Callable
from functools import partial
from gettext import NullTranslations
from typing import Annotated, TypeVar

from fastapi import APIRouter
from fastapi.responses import Response
from pydantic import BaseModel, Field

from tretten_replay.app.recording import shared
from tretten_replay.store.errors import StoreError
from tretten_replay.text.message import Message
from tretten_replay.text.translation import speaking, spoken
from tretten_replay.views.phone.lines import Asked, Preview, Stale, Stored
from tretten_replay.web.site import ThisSite

router = APIRouter(prefix="/api/games/{game}")

T = TypeVar("T")
MOST_LINES = 50
_Line = Annotated[str, Field(pattern=r"^[^\r\n]*$")]


class Lines(BaseModel):
    line: _Line = Field(description="A score sheet's line, or the recorder's.")
    more: list[_Line] = Field(
        [], max_length=MOST_LINES, description="Stored and undone with it, all or none."
    )
    answer: str | list[str] | None = Field(
        None, description="The key of a choice, or one for each question in turn."
    )
    waited: bool = Field(False, description="Ask nothing: a foul stays an open finding.")

    @property
    def entry(self) -> shared.Entry:
        answers = [self.answer] if isinstance(self.answer, str) else self.answer or []
        return shared.Entry([n.strip() for n in (self.line, *self.more)], answers, self.waited)


class Sent(Lines):
    id: str = Field(min_length=1, max_length=200, description="The client's own.")
    after: int = Field(description="The seq that the client last saw.")


@router.post("/lines", response_model=Stored | Asked, responses={409: {"model": Stale}})
async def take_lines(game: str, sent: Sent, site: ThisSite) -> Response:
    def take(catalogue: NullTranslations | None) -> tuple[str, int]:
        stored = partial(_reply, catalogue, Stored.of)
        reply = site.games.take(game, sent.id, sent.after, sent.entry, stored)
        if isinstance(reply, shared.Stale):
            return _reply(catalogue, Stale.of, reply), 409
        return reply if isinstance(reply, str) else _reply(catalogue, Asked.of, reply), 200

    try:
        body, status = await site.run(take, spoken())
    except StoreError as error:
        cause = Message("On the computer, {cause}", cause=error.cause or error.message)
        raise StoreError(cause) from error
    site.feed.wake()
    return Response(body, status, media_type="application/json")


@router.post("/preview", response_model=Preview)
async def preview_lines(game: str, lines: Lines, site: ThisSite) -> Response:
    def preview(catalogue: NullTranslations | None) -> str:
        return _reply(catalogue, Preview.of, site.games.preview(game, lines.entry))

    return Response(await site.run(preview, spoken()), media_type="application/json")


def _reply(catalogue: NullTranslations | None, view: Callable[[T], BaseModel], of: T) -> str:
    with speaking(catalogue):
        return view(of).model_dump_json()
