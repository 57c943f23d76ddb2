"""Who sits where, when a spreadsheet of moves only says who moved."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

from tretten_replay.game.causes import quoted
from tretten_replay.game.errors import UnreadableError
from tretten_replay.game.events import MAX_NAME
from tretten_replay.game.messages import listed
from tretten_replay.game.names import unaccented
from tretten_replay.game.seats import MAX_PLAYERS, MIN_PLAYERS

_ALIKE = 0.75
_OFTEN = 3


def seats_by_appearance(names: Sequence[tuple[int, str]], first_line: int) -> tuple[str, ...]:
    """The players, given each name with its line. Each keeps the spelling that is used most."""
    spellings: dict[str, Counter[str]] = {}
    lines: dict[str, int] = {}
    for line, name in names:
        if len(name) > MAX_NAME:
            raise UnreadableError(f"a name is over the limit of {MAX_NAME} characters", line=line)
        plain = unaccented(name)
        spellings.setdefault(plain, Counter())[unicodedata.normalize("NFC", name)] += 1
        lines.setdefault(plain, line)
        if len(spellings) > MAX_PLAYERS:
            raise UnreadableError(
                f"{quoted(name)} would be one more than the {MAX_PLAYERS} players that a table"
                ' has: check the names, or give each hand its "seat" rows',
                line=line,
            )
    players = {plain: used.most_common(1)[0][0] for plain, used in spellings.items()}
    for rare, name in players.items():
        for usual, other in players.items():
            once_and_often = spellings[rare].total() == 1 and spellings[usual].total() >= _OFTEN
            if once_and_often and _looks_like(rare, usual):
                raise UnreadableError(
                    f"{quoted(name)} could be a slip for {other}, or another player:"
                    " mend it, or name the players with --players",
                    line=lines[rare],
                )
    if len(players) < MIN_PLAYERS:
        who = f"only {listed(list(players.values()))} is" if players else "nobody is"
        raise UnreadableError(f"{who} named: give the players with --players", line=first_line)
    return tuple(players.values())


def _looks_like(rare: str, usual: str) -> bool:
    if rare[-1:].isdigit():  # Player 1 and Player 2
        return False
    return usual.startswith(rare) or SequenceMatcher(None, rare, usual).ratio() >= _ALIKE
