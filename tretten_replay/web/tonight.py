"""The one page, and what its screens Tonight and The score ask for."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response
from pydantic import BaseModel

from tretten_replay.app.recording.new_table import rules_changed, tonights_games
from tretten_replay.app.recording.what_if import as_if_mended
from tretten_replay.app.store import Store
from tretten_replay.game.record.replay import replay
from tretten_replay.game.rules.options import PresetName
from tretten_replay.game.rules.rulebook import rulebook
from tretten_replay.game.scoring.schemes import SchemeName
from tretten_replay.text.catalogues import locales, own_name
from tretten_replay.text.translation import said_throughout
from tretten_replay.views.html.pages import render
from tretten_replay.views.phone.score import HandView, hand_view
from tretten_replay.views.phone.tonight import Setting, Tonight, setting_view, tonight_view
from tretten_replay.views.phone.words import WORDS
from tretten_replay.web.site import CanRecord, ThisSite

router = APIRouter()


class SettingChange(BaseModel):
    """What is left out stays as `rules` have it. An empty `stake` or `play_to` is none."""

    rules: dict[str, Any]
    preset: PresetName | None = None
    scheme: SchemeName | None = None
    stake: str | None = None
    play_to: str | None = None


class Mending(BaseModel):
    line: str


@router.get("/", include_in_schema=False)
def page(can_record: CanRecord) -> HTMLResponse:
    names = {each: own_name(each) for each in locales()}
    words = said_throughout(WORDS)
    return HTMLResponse(render("phone.html", words=words, can_record=can_record, languages=names))


@router.get("/static/base.css", include_in_schema=False)
def look() -> Response:
    """The written pages' style sheet, which is a template."""
    return Response(render("base.css"), media_type="text/css")


@router.get("/api/tonight")
def read_tonight(site: ThisSite) -> Tonight:
    """The games under way, and last time's table."""
    with Store(site.path) as store:
        return tonight_view(tonights_games(store), [each.player for each in store.players()])


@router.post("/api/tonight/setting")
def change_setting(change: SettingChange) -> Setting:
    """How a table would play and score after a change. Nothing is stored."""
    return setting_view(
        rules_changed(rulebook(change.rules), **change.model_dump(exclude={"rules"}))
    )


@router.get("/api/games/{game}/hands/{hand}")
def read_hand(game: str, hand: int, site: ThisSite, can_record: CanRecord) -> HandView:
    """Where a hand's points came from, and what it takes to mend them."""
    with Store(site.path) as store:
        return hand_view(replay(store.load(game)).hand(hand), can_record)


@router.post("/api/games/{game}/hands/{hand}/preview")
def preview_mend(game: str, hand: int, mend: Mending, site: ThisSite) -> HandView:
    """The hand as a `mend` line would leave it. Nothing is stored."""
    with Store(site.path) as store:
        return hand_view(as_if_mended(store, game, mend.line).hand(hand), can_record=True)
