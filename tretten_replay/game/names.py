"""Finding a player by a name as somebody typed it."""

import unicodedata
from collections.abc import Callable, Sequence

from tretten_replay.game.errors import TrettenError
from tretten_replay.game.events import MAX_NAME, composed
from tretten_replay.text.message import Message
from tretten_replay.text.quoting import in_quotes, quoted
from tretten_replay.text.words import either, listed

# Letters that Unicode does not take apart into a base and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "đ": "d", "ð": "d", "æ": "ae", "ł": "l", "œ": "oe"})
_COULD_BE = Message("{typed} could be {names}")


def caseless(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFD", caseless(name))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return plain.translate(_PLAIN_LETTERS)


def matching_names(typed: str, names: Sequence[str], beginnings: bool = True) -> list[str]:
    """The closest matches: exact, then in any case, then without accents, then by beginning."""
    if typed in names:
        return [name for name in names if name == typed]
    if len(typed) > 4 * max([MAX_NAME, *map(len, names)]):
        return []  # no spelling of a name is so long, and the forms would be slow to work out
    forms: list[Callable[[str], str]] = [composed, caseless, unaccented]
    for form in forms:
        if found := [name for name in names if form(name) == form(typed)]:
            return found
    for form in (caseless, unaccented) if beginnings and unaccented(typed) else ():
        if found := [name for name in names if form(name).startswith(form(typed))]:
            return found
    return []


def name_meant(
    typed: str,
    names: Sequence[str],
    *,
    beginnings: bool = True,
    ambiguous: Message = _COULD_BE,
    shown_as: str | None = None,
    most_shown: int | None = None,
) -> str | None:
    """The one name that matches, or None if none does.

    If several do, the error is `ambiguous`, with the `{names}` and with `{typed}`, which is in
    quotes unless it is to be `shown_as` something else.
    """
    found = matching_names(typed, names, beginnings)
    if len(found) > 1:
        choices = either(first_names(found, most_shown))
        raise TrettenError(ambiguous.fill(typed=shown_as or quoted(typed), names=choices))
    return found[0] if found else None


def first_names(names: Sequence[str], most: int | None) -> list[str]:
    """For a list in a sentence: so many of the names, and then how many more there are."""
    shown = list(names[:most])
    more = len(names) - len(shown)
    return [*shown, Message("{count:,} more", count=more)] if more else shown


def find_name(typed: str, players: Sequence[str]) -> str:
    if name := name_meant(typed, players, shown_as=in_quotes(typed)):
        return name
    nobody = Message('nobody here is called "{typed}": the players are {players}')
    raise TrettenError(nobody.fill(typed=typed, players=listed(players)))
