"""What all routes share: the store and its thread, the keys, and who is asking."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, TypeVar

from fastapi import Depends, Request

from tretten_replay.app.recording.recording import Recording
from tretten_replay.app.recording.shared import MOST_LIVE, SharedGames
from tretten_replay.app.recording.starting import seqs_of
from tretten_replay.app.store import Store
from tretten_replay.text.catalogues import catalogue_of, locales
from tretten_replay.text.translation import speaking
from tretten_replay.views.phone.game import game_state
from tretten_replay.web.feed import Feed, Shown
from tretten_replay.web.keys import Keys
from tretten_replay.web.network import Reach

T = TypeVar("T")


class _StoreThread:
    """A connection to SQLite belongs to one thread."""

    def __init__(self, path: Path) -> None:
        self.store, self._thread = Store(path), ThreadPoolExecutor(1, "store")

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    def close(self) -> None:
        self._thread.submit(self.store.close)
        self._thread.shutdown()


class Site(_StoreThread):
    """Every move goes through the thread of `store` and `games`: use them only inside `run`.

    That thread speaks English, so that nothing which it writes to a game can be translated.

    Slow work, such as a page of the club, opens a `Store(site.path)` of its own in a plain `def`.
    """

    def __init__(self, path: Path, keys: Keys, reach: Reach) -> None:
        super().__init__(path)
        self.path, self.keys, self.reach = path, keys, reach
        self.games = SharedGames(self.store)
        self._polling = polling = _StoreThread(
            path
        )  # no move waits behind a poll of a locked store
        self.feed = Feed(partial(polling.run, seqs_of, polling.store), self.look)
        self._shown_of = lru_cache(2 * len(locales()) * MOST_LIVE)(_shown)

    async def look(self, game: str, can_record: bool, locale: str) -> Shown:
        """Made once for each `seq`, role and locale, since a write makes another `Recording`."""
        return await self.run(
            lambda: self._shown_of(self.games.recording(game), can_record, locale)
        )

    def close(self) -> None:
        self._polling.close()
        super().close()


def _shown(recording: Recording, can_record: bool, locale: str) -> Shown:
    with speaking(catalogue_of(locale)):
        state = game_state(recording, can_record)
        return Shown(state.game, can_record, locale, state.seq, state.model_dump_json().encode())


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def _can_record(request: Request) -> bool:
    return bool(request.state.role == "record")


# For a route's parameters. No route is reached without a key, nor a write with the watch key.
ThisSite = Annotated[Site, Depends(_site)]
CanRecord = Annotated[bool, Depends(_can_record)]
