"""What should I play? Of a game it takes only the rules, so it can give no held card away."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import Response

from tretten_replay.formats.vocabulary import language_of_locale
from tretten_replay.game.errors import TrettenError
from tretten_replay.text.catalogues import locale_spoken
from tretten_replay.text.message import Message
from tretten_replay.views.phone.advice import Advised, advised_json
from tretten_replay.web.quarrel import TypedCards, rules_at
from tretten_replay.web.site import ThisSite
from tretten_replay.web.worker import Worker

router = APIRouter(prefix="/api")

_ADVISER = Worker()  # of its own, so that no advice waits for a review
_PATIENCE_SECONDS = 1.0
_LEFT = Query(max_length=40, description="Each opponent's count, from the next player on: 5,9,13.")
_NOT_YET = "Not ready yet: ask the same again"  # not a message
_BUSY = Message("the server is working out advice for others: try again in a moment")


@router.get(
    "/advice",
    response_model=Advised,
    responses={202: {"model": Advised, "description": _NOT_YET}},
)
def advise(
    site: ThisSite,
    cards: TypedCards,
    left: Annotated[str, _LEFT],
    on: TypedCards = "",
    game: str | None = None,
) -> Response:
    """By the rules of a game, or of the last one if there is one."""
    from tretten_replay.app.advice import position_from  # the server starts without the kernels

    rules = rules_at(site, game)
    asked = cards, on, left, rules, language_of_locale(locale_spoken())
    _, view = position_from(*asked)  # a refusal needs no process
    key = view, repr(rules.options)
    job = _ADVISER.start(key, partial(advised_json, *asked))
    if job is None:
        raise HTTPException(503, _BUSY)
    if not job.ended.wait(_PATIENCE_SECONDS):
        return Response(Advised().model_dump_json(), 202, media_type="application/json")
    if isinstance(job.result, TrettenError):
        _ADVISER.forget(key)  # so that asking again tries again
        raise job.result
    return Response(job.result, media_type="application/json")
