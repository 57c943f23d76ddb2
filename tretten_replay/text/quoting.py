"""What somebody wrote, shown back to them."""

import json
from collections.abc import Callable, Iterable
from difflib import get_close_matches

from tretten_replay.text.message import Message


def quoted(value: object, limit: int = 40) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    if len(text) > limit and isinstance(value, str):
        # Translators: the beginning of a long text, in your language's quotation marks.
        return Message('"{text}…', text=text[1 : limit - 1])
    if len(text) > limit:
        return text[: limit - 1] + "…"
    return in_quotes(text[1:-1]) if isinstance(value, str) else text


def in_quotes(text: str) -> str:
    # Translators: your language's quotation marks.
    return Message('"{text}"', text=text)


def suggestion(
    word: str, known: Iterable[str], likeness: float = 0.7, shown: Callable[[str], str] = str
) -> str:
    """An aside for the end of a sentence, or nothing."""
    others = [each for each in known if each != word]
    close = get_close_matches(word.lower(), others, n=1, cutoff=likeness)
    return Message(' (did you mean "{word}"?)', word=shown(close[0])) if close else ""
