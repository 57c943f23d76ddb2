"""From a template to a page. Whatever is put in stays text."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from tretten_replay.game.amounts import figure
from tretten_replay.game.cards import SPELLED_CARD, SUIT_NAMES, SUIT_SYMBOLS, Card, Cards, spell
from tretten_replay.text.message import Message, Plural, Term
from tretten_replay.text.safe import safe
from tretten_replay.text.words import count_hands
from tretten_replay.views import score
from tretten_replay.views.html.charts import lay_out_chart

_SUIT_CLASSES = {SUIT_SYMBOLS[suit]: name for suit, name in SUIT_NAMES.items()}
_SUIT = re.compile("([♠♥♣♦])[\ufe0e\ufe0f]*")
_AS_TEXT = "\ufe0e"  # without this selector, phones draw a suit as an emoji of their own colours


def render(template: str, /, **context: object) -> str:
    """The page that a file of `templates/` makes."""
    page = _environment().get_template(template).render(context)
    return _SUIT.sub(rf"\1{_AS_TEXT}", page)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_without_controls,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"words": _words, "cards": _cards, "to_copy": _to_copy}
    environment.globals |= {"lay_out_chart": lay_out_chart, "count_hands": count_hands}
    environment.globals |= {"figure": figure, "score_words": score}
    environment.globals |= {"Message": Message, "Plural": Plural, "Term": Term}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment


def _without_controls(value: object) -> object:
    """Escaping leaves in the marks that would turn the rest of a line round."""
    return safe(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _words(text: str) -> Markup:
    """A sentence, with the cards in it coloured."""
    escaped = str(escape(safe(text)))
    return Markup(
        SPELLED_CARD.sub(lambda card: f'<b class="{_SUIT_CLASSES[card[1]]}">{card[0]}</b>', escaped)
    )


def _to_copy(command: str) -> Markup:
    """A suit in a command is part of a name, so it must not be given a selector."""
    escaped = str(escape(safe(command)))
    return Markup(_SUIT.sub(lambda suit: "".join(f"&#{ord(c)};" for c in suit[0]), escaped))


def _cards(cards: Cards) -> Markup:
    """Small cards, for a line of text."""
    return Markup(" ".join(map(_chip, cards)))


@cache
def _chip(card: Card) -> str:
    return Markup('<b class="chip {}">{}</b>').format(
        SUIT_NAMES.get(card[-1], "suitless"), spell(card)
    )
