"""Games as they stand, pushed to whoever follows them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from tretten_replay.game.errors import TrettenError
from tretten_replay.store.errors import StoreError
from tretten_replay.text.message import Message

POLL_SECONDS = 0.3  # for what other programs write
REST_SECONDS = 0.15  # after a push: less than between two taps, so only a burst is pushed as one
PULSE_SECONDS = 15.0
MAX_STREAMS = 64

_CROWDED = Message("{most} pages are following already: close one", most=MAX_STREAMS)


class Shown(NamedTuple):
    game: str
    can_record: bool
    locale: str
    seq: int
    json: bytes

    @property
    def subject(self) -> tuple[str, bool, str]:
        return self.game, self.can_record, self.locale


class _Channel:
    def __init__(self, shown: Shown) -> None:
        self.shown, self.readers, self.changed = shown, 0, asyncio.Event()
        self.ended = False

    def end(self) -> None:
        self.ended = True
        self.changed.set()

    def publish(self, shown: Shown) -> None:
        if shown.seq > self.shown.seq:
            self.shown = shown
            self.changed.set()
            self.changed = asyncio.Event()


class Feed:
    """One poll of the store serves all streams. A slow reader skips to the latest state."""

    def __init__(
        self,
        seqs_of: Callable[[list[str]], Awaitable[dict[str, int]]],
        look: Callable[[str, bool, str], Awaitable[Shown]],
    ) -> None:
        self._seqs_of, self._look = seqs_of, look
        self._channels: dict[tuple[str, bool, str], _Channel] = {}
        self._woken = asyncio.Event()
        self._poller: asyncio.Task[None] | None = None
        self._closed = False

    def wake(self) -> None:
        """Look now, since something may have been written."""
        self._woken.set()

    def close(self) -> None:
        self._closed = True
        for channel in self._channels.values():
            channel.end()

    @contextmanager
    def following(self, first: Shown) -> Iterator[_Channel]:
        """Each key has its own limit, so that watchers cannot shut out a recorder."""
        alike = (each for (_, role, _), each in self._channels.items() if role == first.can_record)
        if sum(each.readers for each in alike) >= MAX_STREAMS:
            raise HTTPException(429, _CROWDED)
        key = first.subject
        channel = self._channels.setdefault(key, _Channel(first))
        channel.publish(first)
        channel.readers += 1
        if self._poller is None or self._poller.done():
            self._poller = asyncio.create_task(self._poll())
        try:
            yield channel
        finally:
            channel.readers -= 1
            if not channel.readers:
                del self._channels[key]

    async def events(self, channel: _Channel) -> AsyncIterator[bytes]:
        sent = None
        while not (self._closed or channel.ended):
            if sent is not channel.shown:
                sent = channel.shown
                yield b"retry: 1000\ndata: %b\n\n" % sent.json
            elif not await _within(PULSE_SECONDS, channel.changed):
                yield b"event: pulse\ndata:\n\n"

    async def _poll(self) -> None:
        while self._channels and not self._closed:
            self._woken.clear()
            with suppress(TrettenError):  # a locked store is tried again
                if await self._publish_news():
                    await asyncio.sleep(REST_SECONDS)
            await _within(POLL_SECONDS, self._woken)

    async def _publish_news(self) -> bool:
        """To recorders first, who wait for it."""
        seqs = await self._seqs_of([game for game, *_ in self._channels])
        behind = [
            channel
            for channel in self._channels.values()
            if seqs.get(channel.shown.game, 0) > channel.shown.seq and not channel.ended
        ]
        for channel in sorted(behind, key=lambda each: not each.shown.can_record):
            try:
                channel.publish(await self._look(*channel.shown.subject))
            except StoreError:
                raise
            except Exception:  # such as a game made void: its readers ask again, and are told why
                channel.end()
        return bool(behind)


class EventStream(Response):
    media_type = "text/event-stream"

    def __init__(self, feed: Feed, first: Shown, status_code: int = 200) -> None:
        super().__init__(status_code=status_code)
        self.feed, self.first = feed, first

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self.feed.following(self.first) as channel:
            stream = StreamingResponse(self.feed.events(channel), media_type=self.media_type)
            await stream(scope, receive, send)


async def _within(seconds: float, event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            return await event.wait()
    return False
