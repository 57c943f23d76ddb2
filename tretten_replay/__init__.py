"""Keep, settle and learn from games of Tretten (Thirteen, Tiến lên).

The library is the names in `__all__`, as `docs/library.md` describes them. Every module below this
one is internal, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tretten_replay.analysis.audit.case_file import Audit as Audit
    from tretten_replay.analysis.review.advice import Advice as Advice
    from tretten_replay.analysis.review.results import HandReview as HandReview
    from tretten_replay.analysis.search import Match as Match
    from tretten_replay.analysis.solver import Solution as Solution
    from tretten_replay.analysis.standings.results import Standings as Standings
    from tretten_replay.app.checking import check as check
    from tretten_replay.app.library import advise as advise
    from tretten_replay.app.library import analyse as analyse
    from tretten_replay.app.library import audit as audit
    from tretten_replay.app.library import replay as replay
    from tretten_replay.app.library import score as score
    from tretten_replay.app.library import search as search
    from tretten_replay.app.library import simulate as simulate
    from tretten_replay.app.library import solve as solve
    from tretten_replay.app.library import stats as stats
    from tretten_replay.app.library import translate as translate
    from tretten_replay.app.sources import read_games as read_games
    from tretten_replay.app.store import Store as Store
    from tretten_replay.game.check import Check as Check
    from tretten_replay.game.errors import TrettenError as TrettenError
    from tretten_replay.game.errors import UnreadableError as UnreadableError
    from tretten_replay.game.record.game import Game as Game
    from tretten_replay.game.record.replay import Finding as Finding
    from tretten_replay.game.record.replay import HandReplay as HandReplay
    from tretten_replay.game.record.replay import Position as Position
    from tretten_replay.game.record.replay import Replay as Replay
    from tretten_replay.game.scoring.scorecard import Score as Score

# Loaded on first use, so that `tretten --help` does not wait for pydantic.
_HOMES = {
    "Audit": "analysis.audit.case_file",
    "audit": "app.library",
    "HandReview": "analysis.review.results",
    "analyse": "app.library",
    "Advice": "analysis.review.advice",
    "advise": "app.library",
    "Match": "analysis.search",
    "search": "app.library",
    "Solution": "analysis.solver",
    "solve": "app.library",
    "Score": "game.scoring.scorecard",
    "score": "app.library",
    "Standings": "analysis.standings.results",
    "stats": "app.library",
    "TrettenError": "game.errors",
    "UnreadableError": "game.errors",
    "Position": "game.record.replay",
    "Check": "game.check",
    "Game": "game.record.game",
    "Finding": "game.record.replay",
    "HandReplay": "game.record.replay",
    "Replay": "game.record.replay",
    "replay": "app.library",
    "check": "app.checking",
    "simulate": "app.library",
    "translate": "app.library",
    "read_games": "app.sources",
    "Store": "app.store",
}

if not TYPE_CHECKING:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})
