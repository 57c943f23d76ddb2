"""What is left of English in text that was asked for in the pseudo-locale."""

import re

from tretten_replay.game.cards import SPELLED_CARD

# Flags and commands are typed as they are in every language.
_TYPED = re.compile(r"(?<![\w-])--?[a-z][a-z-]*|\btretten(?: [a-z]+)?")


def english_in(text, *kept):
    """The lines with a word of plain letters, other than those `kept`: names, ids and codes."""
    for each in sorted(map(str, kept), key=len, reverse=True):
        text = re.sub(rf"(?<![A-Za-z]){re.escape(each)}(?![A-Za-z])", "·", text)
    return [
        line.strip()
        for line in text.splitlines()
        if re.search("[A-Za-z]{2}", SPELLED_CARD.sub("", _TYPED.sub("", line)))
    ]
