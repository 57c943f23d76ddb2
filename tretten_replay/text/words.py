"""Lists and numbers in words, and the things that are counted everywhere."""

import re
from collections.abc import Sequence

from tretten_replay.text.message import Message, Plural, joined


def listed(words: Sequence[str]) -> str:
    """`Ada`, `Ada and Cam`, `Ada, Bjørn and Cam`."""
    return _ending_in(Message("{some} and {last}"), words)


def either(words: Sequence[str]) -> str:
    """`Ada, Bjørn or Cam`."""
    return _ending_in(Message("{some} or {last}"), words)


def some_of(words: Sequence[str], most: int = 20) -> str:
    """As `listed`, but only so many, and how many more there are."""
    more = [Message("{count:,} more", count=len(words) - most)] if len(words) > most else []
    return listed([*words[:most], *more])


def _ending_in(ending: Message, words: Sequence[str]) -> str:
    if len(words) < 2:
        return words[0] if words else ""
    return ending.fill(some=joined(", ", words[:-1]), last=words[-1])


_IN_WORDS = (
    Message("no"), Message("one"), Message("two"), Message("three"), Message("four"),
    Message("five"), Message("six"), Message("seven"), Message("eight"), Message("nine"),
    Message("ten"),
)  # fmt: skip
PLACES = (
    Message("1st"), Message("2nd"), Message("3rd"), Message("4th"), Message("5th"),
    Message("6th"), Message("7th"), Message("8th"),
)  # fmt: skip


def in_words(number: int) -> str:
    return _IN_WORDS[number] if number < len(_IN_WORDS) else str(number)


def date_in_figures(day: str) -> str:
    """`2026-03-14`, as its reader writes it. Any other text stays as it is."""
    found = re.fullmatch(r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)", day)
    return Message("{year}-{month}-{day}", **found.groupdict()) if found else day


def count_cards(count: int) -> Message:
    return Plural("{count:,} card", "{count:,} cards", count)


def count_moves(count: int) -> Message:
    return Plural("{count:,} move", "{count:,} moves", count)


def count_hands(count: int) -> Message:
    return Plural("{count:,} hand", "{count:,} hands", count)


def count_games(count: int) -> Message:
    return Plural("{count:,} game", "{count:,} games", count)


def count_events(count: int) -> Message:
    return Plural("{count:,} event", "{count:,} events", count)


def count_findings(count: int) -> Message:
    return Plural("{count:,} finding", "{count:,} findings", count)
