"""Settle a quarrel. These only read: a ruling or a correction is a line, like a move."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query

from tretten_replay.analysis.audit.case_file import audit
from tretten_replay.app.club import load_for
from tretten_replay.formats.notation import parse_cards
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.rules.options import PresetName
from tretten_replay.game.rules.rulebook import Rulebook, rulebook
from tretten_replay.store.catalogue import LAST
from tretten_replay.views.phone.quarrel import Answer, Quarrel, answer_to, quarrel_of
from tretten_replay.web.site import CanRecord, Site, ThisSite

router = APIRouter(prefix="/api")

_PLACE = Query(pattern=r"^[0-9]{1,9}(\.[0-9]{1,9})?$", description="A move such as 1.7, or a hand.")
TypedCards = Annotated[str, Query(max_length=200)]


@router.get("/games/{game}/quarrel")
def read_quarrel(
    game: str, at: Annotated[str, _PLACE], site: ThisSite, can_record: CanRecord
) -> Quarrel:
    seen = load_for(site.path, game, can_record)
    report = audit(seen, at=at) if "." in at else audit(seen, hand=int(at))
    return quarrel_of(report, can_record)


def rules_at(site: Site, game: str | None) -> Rulebook:
    with suppress(*() if game else (TrettenError,)):
        return load_for(site.path, game or LAST, can_record=True).rules
    return rulebook()


@router.get("/check")
def check_play(
    site: ThisSite,
    play: TypedCards = "",
    on: TypedCards = "",
    rules: PresetName | None = None,
    game: str | None = None,
) -> Answer:
    """By a preset's rules, or else by those of a game, or of the last one if there is one."""
    own = rules_at(site, game)
    book = rulebook(rules) if rules else own
    return answer_to(parse_cards(play, "en", book), parse_cards(on, "en", book), book, own)
