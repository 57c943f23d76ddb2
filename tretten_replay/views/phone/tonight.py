"""Before the first hand: a game to carry on with, or a table to set."""

from collections.abc import Sequence
from typing import Any, get_args

from pydantic import BaseModel

from tretten_replay.app.recording.new_table import AskSetting, Recent, next_setting
from tretten_replay.formats.figures import written_figure
from tretten_replay.formats.sheet.headers import Headers
from tretten_replay.formats.vocabulary import Language
from tretten_replay.game.amounts import Points, as_written, figure
from tretten_replay.game.rules.options import PRESETS
from tretten_replay.game.rules.rulebook import Rulebook, rulebook
from tretten_replay.game.scoring.schemes import Scheme, SchemeName, scheme_of
from tretten_replay.text.message import Message
from tretten_replay.views.asking import SETTING_CHOICES
from tretten_replay.views.phone.score import Person, score_view
from tretten_replay.views.phone.words import Sentence
from tretten_replay.views.score import stake_line

_CHANGED = Message("{summary}, with your own changes")


class Setting(BaseModel):
    """How a table plays and scores. `rules` is what a game is started with."""

    rules: dict[str, Any]
    preset: str
    scheme: str
    plays: Sentence
    scores: Sentence
    stake: Sentence | None  # none where no points pass between the players
    ends: Sentence
    typed: dict[str, str]  # `stake` and `play_to`, as they would be typed again


class Evening(BaseModel):
    game: str
    title: str | None
    hand: int
    people: list[Person]
    under_way: bool


class Tonight(BaseModel):
    games: list[Evening]  # the last, and any others of tonight
    players: list[str]  # last time's
    people: list[str]  # those with the most hands first
    lang: Language
    setting: Setting
    presets: dict[str, Sentence]
    schemes: dict[str, Sentence]


def tonight_view(games: Sequence[Recent], people: Sequence[str]) -> Tonight:
    last = games[0].recording.session.headers if games else Headers(rulebook())
    return Tonight(
        games=list(map(_evening, games)),
        players=list(last.players),
        people=list(dict.fromkeys((*last.players, *people))),
        lang=last.lang,
        setting=setting_view(last.rules),
        presets={name: SETTING_CHOICES[name] for name in PRESETS},
        schemes={name: SETTING_CHOICES[name] for name in get_args(SchemeName)},
    )


def _evening(game: Recent) -> Evening:
    recording, score = game.recording, score_view(game.recording, can_record=False)
    return Evening(
        game=recording.id or "",
        title=recording.session.headers.title,
        hand=score.hand,
        people=score.people,
        under_way=game.is_tonights and not score.reached,
    )


def setting_view(rules: Rulebook) -> Setting:
    scheme = rules.scheme
    plays, scores = SETTING_CHOICES[rules.preset], SETTING_CHOICES[scheme.name]
    is_plain = _unstaked(scheme) == scheme_of(scheme.name)
    stake = stake_line(scheme) if scheme.stake else None
    if next_setting(AskSetting("scoring"), Headers(rules)):
        stake = Message("Points alone")
    ends = Message("When someone reaches {total}") if scheme.play_to else Message("When you stop")
    return Setting(
        rules=rules.written,
        preset=rules.preset,
        scheme=scheme.name,
        plays=_CHANGED.fill(summary=plays) if rules.changes.keys() - {"scoring"} else plays,
        scores=scores if is_plain else _CHANGED.fill(summary=scores),
        stake=stake,
        ends=ends.fill(total=figure(scheme.play_to or 0)),
        typed={"stake": _typed(scheme.stake, scheme.unit), "play_to": _typed(scheme.play_to)},
    )


def _typed(amount: Points | None, unit: str | None = None) -> str:
    return f"{written_figure(as_written(amount))} {unit or ''}".strip() if amount else ""


def _unstaked(scheme: Scheme) -> Scheme:
    return scheme._replace(stake=None, unit=None, play_to=None)
