"""From a template to a page. Whatever is put in stays text."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from tretten_replay.game.amounts import figure
from tretten_replay.game.cards import SPELLED_CARD, Card, Cards, spell
from tretten_replay.text.catalogues import locale_spoken, own_name
from tretten_replay.text.message import (
    Layout,
    Message,
    Plural,
    Term,
    joined,
    with_arguments_changed,
)
from tretten_replay.text.safe import safe
from tretten_replay.text.translation import said
from tretten_replay.text.words import count_hands, listed
from tretten_replay.views import score
from tretten_replay.views.html.charts import lay_out_chart

_SUIT_CLASSES = {"♠": "spades", "♥": "hearts", "♣": "clubs", "♦": "diamonds"}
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
        finalize=_for_the_reader,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"words": _words, "cards": _cards, "to_copy": _to_copy}
    environment.filters |= {"said": said, "marked_up": _marked_up, "isolated": _isolated}
    environment.globals |= {"lay_out_chart": lay_out_chart, "count_hands": count_hands}
    environment.globals |= {"figure": figure, "score_words": score}
    environment.globals |= {"Message": Message, "Plural": Plural, "Term": Term, "Layout": Layout}
    environment.globals |= {"joined": joined, "listed": listed, "locale_spoken": locale_spoken}
    environment.globals |= {"own_name": own_name}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment


def _for_the_reader(value: object) -> object:
    """In their language, and without the marks that would turn the rest of a line round."""
    return safe(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _marked_up(sentence: Message) -> Markup:
    """A whole sentence, some of whose arguments are markup. All the rest of it is text."""
    parts: dict[str, Markup] = {}

    def stand_in(argument: str) -> str:
        if not isinstance(argument, Markup):
            return safe(argument)
        # No safe text has a NUL. It ends as the part's own text does, for a possessive to follow.
        key = f"\0{len(parts)}\0{argument.striptags()}"
        parts[key] = argument
        return key

    text = said(with_arguments_changed(sentence, stand_in))
    pieces = re.split(f"({'|'.join(map(re.escape, parts))})", text)
    return Markup().join(parts.get(piece, safe(piece)) for piece in pieces)


def _isolated(name: str) -> Markup:
    """One that is written from the right must not turn the words around it."""
    return Markup("<bdi>{}</bdi>").format(safe(name))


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
    suit = _SUIT_CLASSES.get(spell(card)[-1], "suitless")
    return Markup('<b class="chip {}">{}</b>').format(suit, spell(card))
