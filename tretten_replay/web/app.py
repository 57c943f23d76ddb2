"""The app: its routers, behind its guards."""

import mimetypes
from pathlib import Path

from fastapi import Depends, FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles

from tretten_replay.text.catalogues import ENGLISH
from tretten_replay.web import advice, api, club, invitation, lines, quarrel, tonight
from tretten_replay.web.errors import HANDLERS, REFUSALS
from tretten_replay.web.guards import Guards, decode_path
from tretten_replay.web.languages import Languages
from tretten_replay.web.site import Site

ROUTERS = (
    api.router,
    club.router,
    quarrel.router,
    advice.router,
    lines.router,
    invitation.router,
    tonight.router,
)
STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_ON_LANGUAGES = (  # not a message
    "Sentences and figures in replies are English, unless the query's `locale` or else the header "
    "`Accept-Language` asks for another language that the server has. `Content-Language` says "
    "which it is. Codes, field names and lines to be sent back are the same in all."
)


def create_app(site: Site, fallback: str = ENGLISH) -> FastAPI:
    """`fallback` is the locale for a browser that asks for none that we have."""
    app = FastAPI(
        title="Tretten Replay",  # not a message
        version="1",
        description=_ON_LANGUAGES,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        # `Guards` has checked the key already. It is named here for OpenAPI's sake.
        dependencies=[Depends(HTTPBearer(auto_error=False)), Depends(decode_path)],
        responses=REFUSALS,
    )
    app.state.site = site
    for kind, handler in HANDLERS.items():
        app.add_exception_handler(kind, handler)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guards, site=site)
    app.add_middleware(Languages, fallback=fallback)
    for router in ROUTERS:
        app.include_router(router)
    # Windows' registry may say otherwise, and a browser then refuses the file.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app
