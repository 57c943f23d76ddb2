"""Users' text made safe for a terminal. Imports no Rich, so that any command can afford it."""

import re

from tretten_replay.text.translation import said

# Control characters, line separators, and the marks that reorder text.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def safe(text: str) -> str:
    """One line for its reader, with each character that a terminal would act on spelled out."""
    return UNSAFE.sub(lambda found: ascii(found[0])[1:-1], said(text))
