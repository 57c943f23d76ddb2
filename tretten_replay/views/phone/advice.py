"""Advice on typed cards."""

from pydantic import BaseModel, Field

from tretten_replay.formats.vocabulary import Language
from tretten_replay.game.rules.rulebook import Rulebook
from tretten_replay.views.phone.words import Sentence


class Option(BaseModel):
    move: Sentence
    value: Sentence
    reason: Sentence


class Advised(BaseModel):
    options: list[Option] = Field(default=[], description="The best first; none until it is ready.")
    position: list[Sentence] = Field(default=[], description="As it was understood.")
    method: Sentence = ""


def advised_json(cards: str, on: str, left: str, rules: Rulebook, lang: Language) -> str:
    """For the worker, which alone needs the kernels."""
    from tretten_replay.app.advice import advise_on
    from tretten_replay.views.advice import method_words, options_in, position_lines

    advice = advise_on(cards, on, left, rules, lang)
    return Advised(
        options=[Option(**each._asdict()) for each in options_in(advice)],
        position=position_lines(advice),
        method=method_words(advice),
    ).model_dump_json()
