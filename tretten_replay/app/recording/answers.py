"""What a person's answer to the recorder's question means."""

import re
from contextlib import suppress
from typing import Literal

from tretten_replay.app.recording.requests import is_undo, parse_request
from tretten_replay.formats.notation import parse_cards, simplified
from tretten_replay.formats.sheet.decider import KEYS, Choice, Question
from tretten_replay.formats.sheet.grammar import RESULTS, Seated, TwoReadingsError, is_possible
from tretten_replay.formats.sheet.lines import parse_line
from tretten_replay.formats.sheet.names import players_called, split_outside_quotes
from tretten_replay.formats.vocabulary import meanings, offered, spellings
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.events import MOVES
from tretten_replay.game.scoring.prices import twos_in
from tretten_replay.text.message import Message

Answer = Choice | Literal["dropped", "retyped", "unclear"]

# An answer is one of these, in any sentence made of the fillers and the move's own words.
_KEY_OF = {
    word: "typo" if meant == "typo" else KEYS[meant]
    for word, meant in meanings("recorder.answers").items()
}
_SHORT = {word: KEYS[meant] for word, meant in meanings("recorder.keys").items()}
_FILLERS = frozenset(spellings("recorder.fillers"))
_AGREES = {
    **dict.fromkeys(("", *spellings("recorder.yes")), True),
    **dict.fromkeys(spellings("recorder.no"), False),
}
_COLOURS = meanings("recorder.colours")
_NO_CARDS = ("t", "st")  # a ten and the ten of spades, but likelier the start of an answer


def yes_or_no(text: str) -> bool | None:
    """None if it is neither. Nothing at all is yes."""
    return _AGREES.get(simplified(text))


def answer_to(question: Question, text: str, table: Seated) -> Answer:
    """An answer acts on the line in question, or takes its place. It can do nothing else."""
    said, *note = split_outside_quotes(text, "#", 1)
    if not text:
        return "dropped"
    key = _key_of(question, said, table)
    for choice in question.choices:
        if choice.key == key:
            return _with_note(choice, "".join(note))
    if key == "typo":
        return "dropped"
    return "retyped" if key is None and _is_retyped(question, said, table) else "unclear"


def colours_in(text: str, question: Question, table: Seated) -> Choice:
    """The choice for `red`, `r b`, `rb` or `2h 2s`. One colour is that of them all."""
    words = re.findall("[a-z]+", simplified(text))
    if len(words) == 1 and all(letter in _COLOURS for letter in words[0]):
        words = list(words[0])
    colours = [_COLOURS.get(word, "?") for word in words if word not in spellings("and")]
    with suppress(TrettenError):
        colours = list(twos_in(parse_cards(text, table.lang, table.rules))) or colours
    letters = "".join(sorted((colour[0] for colour in colours), reverse=True))
    for choice in question.choices:
        if letters and (choice.key == letters or {*choice.key} == {letters}):
            return choice
    # Translators: {red} and {black} are the words to type, in your language.
    cause = Message("answer {red} or {black}, for each 2")
    raise TrettenError(
        cause.fill(**{c: offered(f"recorder.colours.{c}") for c in ("red", "black")})
    )


def _with_note(choice: Choice, note: str) -> Choice:
    if not note:
        return choice
    *earlier, last = choice.lines
    joined = " ".join(filter(None, [last.note, note]))
    return choice._replace(lines=(*earlier, last._replace(note=joined)))


def _key_of(question: Question, said: str, table: Seated) -> str | None:
    """The key that an answer spells out, whether or not it is on offer."""
    plain, keys = simplified(said), [choice.key for choice in question.choices]
    if question.about == "mover" and (named := players_called(said.rstrip(":"), keys)):
        return named[0] if len(named) == 1 else ""
    if plain in keys:
        return plain
    if question.about == "finding" and plain in _SHORT:
        return _SHORT[plain]
    if plain in KEYS.values():
        return plain
    if is_undo(said):
        return "typo"
    if re.fullmatch(r"\.{2,}", plain):
        return KEYS["gap"]
    if question.about == "reading" and not _is_retyped(question, said, table):
        named = players_called(said, table.players)
        if len(found := [c.key for c in question.choices if c.lines[0].player in named]) == 1:
            return found[0]
    words = [word for word in split_outside_quotes(said, r"[\s,:]+") if simplified(word)]
    meant = {_KEY_OF[word] for word in map(simplified, words) if word in _KEY_OF}
    if len(meant) != 1:
        return None
    rest = [word for word in words if simplified(word) not in _KEY_OF]
    key = meant.pop()
    return key if _is_about(question, key, rest, table) else None


def _is_about(question: Question, key: str, words: list[str], table: Seated) -> bool:
    """Whether the rest of an answer names no other player and no other cards."""
    line = next((each.lines[-1] for each in question.choices if each.key == key), question.line)
    mover = line.player if key == KEYS["led"] else question.mover
    words = [
        word
        for word in words
        if simplified(word) not in _FILLERS or players_called(word, table.players, False)
    ]
    for cut in range(len(words) + 1):
        name, cards = " ".join(words[:cut]), " ".join(words[cut:])
        with suppress(TrettenError):
            if (not name or mover in players_called(name, table.players)) and (
                not cards
                or sorted(parse_cards(cards, table.lang, table.rules))
                == sorted(question.line.cards)
            ):
                return True
    return False


def _is_retyped(question: Question, said: str, table: Seated) -> bool:
    """Whether it is another try at the same line. `ja` is no jack and ace, nor `det er` cards."""
    if parse_request(said, table):
        return False
    try:
        line = parse_line(said, table)
    except TrettenError as error:
        return isinstance(error, TwoReadingsError)
    could_be_words = re.search("[a-z]{2}", simplified(said).rpartition(":")[2])
    if simplified(said) in _NO_CARDS or (could_be_words and not is_possible(line, table.rules)):
        return False
    if question.about == "mover":
        return line.player is not None and line.kind in MOVES
    kinds = {line.kind, question.line.kind}
    return len(kinds) == 1 or kinds <= set(MOVES) or kinds <= set(RESULTS)
