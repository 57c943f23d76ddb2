"""A score sheet's keywords, in English and Norwegian, and what a slip for one may have meant."""

from difflib import get_close_matches

from tretten_replay.formats.card_words import spellings
from tretten_replay.formats.notation import simplified

HEADERS = spellings({
    "game": "game spill", "title": "title tittel", "date": "date dato",
    "players": "players spillere", "rules": "rules regler", "language": "language lang sprak",
    "passes": "passes pass passer",
})  # fmt: skip
RESULTS = spellings({
    "result": "result results resultat", "order": "order rekkefolge", "winner": "winner vinner",
    "loser": "loser losers taper tapere",
})  # fmt: skip
KEYWORDS = HEADERS | RESULTS | spellings({"dealer": "dealer giver", "hand": "hand runde round"})
ALONE = spellings({
    "end": "end slutt", "misdeal": "misdeal feilgitt", "undo": "undo angre", "gap": "gap hull",
    "stands": "stands star", "takes_back": "takes_back take_back taken_back tar_tilbake",
})  # fmt: skip
VERBS = spellings({
    "has": "has har", "shows": "shows show viser", "trades": "trades trade bytter",
    "play": "plays played spiller",
})  # fmt: skip
_NEAR_MISSES = spellings({
    "Dealer": "deals dealt gir", "Winner": "wins won vinner vant",
    "Loser": "loses lost taper tapte",
})  # fmt: skip
_LONGEST = 40


def close_keyword(typed: str) -> str | None:
    """The keyword that some text looks like a slip for, with its colon if it takes one."""
    close = get_close_matches(simplified(typed[:_LONGEST]), [*KEYWORDS, *ALONE], 1, 0.75)
    if not close:
        return None
    colon = ":" if KEYWORDS.get(close[0], "hand") != "hand" else ""
    return close[0].replace("_", " ").capitalize() + colon


def word_hint(name: str, words: str) -> str | None:
    """How to write what `Ada wins` or `Ada joins` means."""
    plain = simplified(words)
    if plain in ("joins", "leaves", "left", "arrives", "kommer", "drar"):
        return 'write the whole new seating after "Players:"'
    if plain in ("out", "is out", "ute", "er ute"):
        return f'write the last cards played, or "..." and then "Winner: {name}"'
    if plain.startswith(("takes back", "tar tilbake")):
        return f'write just "{name} takes back"'
    keyword = _NEAR_MISSES.get(plain)
    return keyword and f'write "{keyword}: {name}"'
