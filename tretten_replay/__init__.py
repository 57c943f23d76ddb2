"""Keep, settle and learn from games of Tretten (Thirteen, Tiến lên).

The names in `__all__` are the library. Every module below this one is internal, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tretten_replay.game.errors import TrettenError as TrettenError
    from tretten_replay.game.errors import UnreadableError as UnreadableError
    from tretten_replay.game.positions import Position as Position
    from tretten_replay.game.question import Check as Check
    from tretten_replay.game.record import Game as Game
    from tretten_replay.game.replay import Finding as Finding
    from tretten_replay.game.replay import HandReplay as HandReplay
    from tretten_replay.game.replay import Replay as Replay
    from tretten_replay.game.replay import replay as replay
    from tretten_replay.library import check as check
    from tretten_replay.library import simulate as simulate
    from tretten_replay.sources import read_games as read_games

# Loaded on first use, so that `tretten --help` does not wait for pydantic.
_HOMES = {
    "Check": "game.question",
    "Finding": "game.replay",
    "Game": "game.record",
    "HandReplay": "game.replay",
    "Position": "game.positions",
    "Replay": "game.replay",
    "TrettenError": "game.errors",
    "UnreadableError": "game.errors",
    "Store": "store.store",
    "analyse": "analysis.review",
    "audit": "analysis.audit",
    "search": "analysis.search",
    "solve": "analysis.solver",
    "stats": "analysis.stats",
    "check": "library",
    "read_games": "sources",
    "replay": "game.replay",
    "simulate": "library",
}

if not TYPE_CHECKING:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})
