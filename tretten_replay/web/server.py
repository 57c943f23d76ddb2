"""The app on a socket, until it is told to stop."""

import gc
import logging
import socket
import sys
from collections.abc import Callable

import uvicorn

from tretten_replay.text.catalogues import ENGLISH
from tretten_replay.web.app import create_app
from tretten_replay.web.site import Site


class Server(uvicorn.Server):
    def __init__(self, site: Site, on_ready: Callable[[], object], locale: str = ENGLISH) -> None:
        self.site, self.on_ready, self.app = site, on_ready, create_app(site, locale)
        super().__init__(
            uvicorn.Config(
                self.app,
                log_level="error",  # a request's line could hold a key
                lifespan="off",
                ws="none",
                proxy_headers=False,
                server_header=False,
                timeout_keep_alive=60,  # longer than a player thinks
                timeout_graceful_shutdown=1,
            )
        )

    def take_over(self, listener: socket.socket) -> None:
        """Run, as all that this process does."""
        # A move lets go of the interpreter at each query, and would wait 5 ms to have it back.
        sys.setswitchinterval(0.0002)
        # A closed connection is a cycle, so collect often, and only what is new.
        gc.freeze()
        gc.set_threshold(2000)
        self.run([listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        logging.getLogger("uvicorn.error").setLevel("CRITICAL")  # of requests that are cut short
        self.site.feed.close()
        await super().shutdown(sockets)
        self.site.close()
