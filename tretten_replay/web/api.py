"""Start a game, and read one."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response
from pydantic import BaseModel, Field

from tretten_replay.app.recording import starting
from tretten_replay.formats.vocabulary import Language
from tretten_replay.game.seats import MAX_PLAYERS, MIN_PLAYERS
from tretten_replay.text.catalogues import locale_spoken
from tretten_replay.views.phone.game import GameState
from tretten_replay.web.feed import EventStream
from tretten_replay.web.site import CanRecord, ThisSite

router = APIRouter(prefix="/api/games")


class NewGame(BaseModel, extra="forbid"):
    players: list[str] = Field(
        description="In seat order.",
        json_schema_extra={"minItems": MIN_PLAYERS, "maxItems": MAX_PLAYERS},
    )
    rules: str | dict[str, Any] | None = Field(
        None, description="A preset, or changes to one. Never a file."
    )
    lang: Language | None = Field(None, description="Of the letters in typed cards.")
    id: str | None = Field(
        None,
        min_length=1,
        max_length=200,
        description="The client's own, so that a repeat makes no second game.",
    )


class Started(BaseModel):
    game: str
    seq: int


@router.post("")
async def start_game(new: NewGame, site: ThisSite) -> Started:
    game = await site.run(starting.start_game, site.store, new.players, new.rules, new.lang, new.id)
    return Started(game=game, seq=1)


@router.get("/{game}", response_model=GameState)
async def read_game(game: str, site: ThisSite, can_record: CanRecord) -> Response:
    """The table and the score, as that key may see them."""
    shown = await site.look(game, can_record, locale_spoken())
    return Response(shown.json, media_type="application/json")


@router.get("/{game}/events", response_class=EventStream)
async def follow_game(game: str, site: ThisSite, can_record: CanRecord) -> Response:
    """The game now and after each change, as server-sent events, with a `pulse` in between."""
    return EventStream(site.feed, await site.look(game, can_record, locale_spoken()))
