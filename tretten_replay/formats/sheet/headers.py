"""What a sheet's headers have said so far."""

import re
from pathlib import Path
from typing import Any, NamedTuple, cast

from tretten_replay.formats.dates import AmbiguousDateError, parse_date
from tretten_replay.formats.figures import parse_stake
from tretten_replay.formats.files import is_denied
from tretten_replay.formats.notation import simplified
from tretten_replay.formats.reading import InputFile, Numbers
from tretten_replay.formats.rules_file import Compile, load_rules, parse_rules, preset_named
from tretten_replay.formats.sheet.grammar import OF_THE_RULES, Header, Line, keyword_meant
from tretten_replay.formats.sheet.names import check_decoded, checked_seating, is_unknown, seating
from tretten_replay.formats.vocabulary import LANGUAGES, Language, meanings, spellings
from tretten_replay.game.errors import TrettenError, UnreadableError, system_cause
from tretten_replay.game.events import MAX_NOTE
from tretten_replay.game.names import unaccented
from tretten_replay.game.rules.options import PRESETS
from tretten_replay.game.rules.rulebook import Rulebook, rulebook
from tretten_replay.game.scoring.schemes import DEFAULT_SCHEME, SCHEMES, as_changes
from tretten_replay.text.message import Layout, Message, capitalised
from tretten_replay.text.quoting import quoted, suggestion
from tretten_replay.text.words import either

_LANGUAGES, _PASSES = (
    meanings(entry, lambda word: unaccented(word).replace(" ", ""))
    for entry in ("languages", "sheet.passes")
)
_NUMBERS = {
    word.replace(" ", ""): kind
    for word, kind in meanings("spreadsheet.numbers", unaccented).items()
    if kind in ("cards", "points", "places")
}
_SCHEMES: dict[str, str] = {name.replace("-", " "): name for name in SCHEMES}
_SCHEMES |= meanings("sheet.schemes", unaccented)
_OF_A_STAKE = ("stake", "unit")
_LABELLED = re.compile(r"(.+?)(?:[:：=]|\s[-–—]\s)(.*)")
_LABEL_WORDS = 3
_LONGEST_SCHEME = 40
_GAME_NAMES = ("tretten", "tien-len")  # presets that are also what a title calls the game


class Headers(NamedTuple):
    rules: Rulebook
    lang: Language = "en"
    players: tuple[str, ...] = ()  # from the next hand on
    people: tuple[str, ...] = ()  # who has been named lately, to keep one spelling each
    id: str | None = None
    title: str | None = None
    date: str | None = None  # until an event has taken it
    all_passes: bool = False
    numbers: Numbers | None = None
    running: bool = False
    folder: Path = Path()  # where a rules file is looked for
    # What `Scoring:` and `Stake:` have laid over the rules, and which of them this game has had.
    scoring: dict[str, Any] | None = None
    stake: dict[str, Any] | None = None
    said: frozenset[str] = frozenset()

    @classmethod
    def assumed_for(cls, file: InputFile) -> "Headers":
        given = cls(rulebook(file.rules), file.lang or "en", folder=Path(file.name).parent)
        return given._replace(numbers=file.numbers, running=file.running)

    @property
    def meta(self) -> dict[str, Any] | None:
        """For `game_started`: what lines that are typed later need, to be read alike."""
        return None if self.lang == "en" else {"lang": self.lang}

    def keeping_score(self) -> "Headers":
        """As if an earlier game's lines had given these rules their scoring."""
        scoring = as_changes(self.rules.scoring)
        stake = {key: scoring.pop(key) for key in _OF_A_STAKE if key in scoring}
        return self._replace(scoring=scoring, stake=stake, said=frozenset())

    def agrees_with(self, line: Line) -> bool:
        """Whether a line about the rules says nothing new."""
        readings = (each.with_line(line).rules for each in (self, self.keeping_score()))
        return any(rules.options == self.rules.options for rules in readings)

    def with_line(self, line: Line) -> "Headers":
        value = line.value
        check_decoded("".join((value, *line.names)))
        if line.kind == "players":
            players = checked_seating(line.names) if line.names else seating(value, self.people)
            people = tuple(dict.fromkeys((*players, *self.people)))[:100]
            return self._replace(players=players, people=people)
        if line.kind == "date":
            return self._replace(
                date=None if is_unknown(value) else parse_date(value, lang=self.lang)
            )
        if line.kind in OF_THE_RULES:
            return self._with_rules(line.kind, value)
        if line.kind == "language":
            cause = Message("{value} is not a language here: write {languages}")
            lang = _choice(value, _LANGUAGES, cause)
            return self._replace(lang=lang)
        if line.kind == "passes":
            cause = Message('{value} is not a choice for "Passes:": write all or implied')
            passes = _choice(value, _PASSES, cause)
            return self._replace(all_passes=passes == "all")
        if line.kind == "numbers":
            cause = Message(
                "a score sheet's results cannot be read as {value}: write cards, points or places"
            )
            numbers = cast(Numbers, _choice(value, _NUMBERS, cause))
            return self._replace(numbers=numbers, running=False)
        if line.kind == "title":
            cause = Message("the title is over the limit of {limit:,} characters")
            return self._replace(title=_label(value, MAX_NOTE, cause))
        cause = Message("the id is over the limit of {limit:,} characters")
        return self._replace(id=_label(value, MAX_NOTE // 20, cause))

    def _with_rules(self, kind: str, value: str) -> "Headers":
        """A game's own lines hold in any order. One that was kept gives way to a later word."""
        rules, scoring, stake, named = self.rules, self.scoring, self.stake or {}, None
        if kind == "stake":
            stake = stake | parse_stake(value)
        elif kind == "scoring":
            scoring = named = _scoring(value, self.folder)
        else:
            rules, named = _rules(value, self.folder)
            scoring = scoring if named is None or "scoring" in self.said else None
        if named and "stake" in named and "stake" not in self.said:
            stake = {}
        if scoring is not None or stake:
            changes = (as_changes(rules.scoring) if scoring is None else scoring) | stake
            kept = {k: v for k, v in changes.items() if v is not None or k not in _OF_A_STAKE}
            rules = rulebook(rules.options | {"scoring": kept})
        return self._replace(rules=rules, scoring=scoring, stake=stake, said=self.said | {kind})


def header_meant(text: str) -> str | None:
    """The header that a line of free text tries to be, as `Regel: southern` tries to be rules."""
    text = text.strip().strip("-–•◦*_ \t")
    labelled = _LABELLED.fullmatch(text)
    label, value = labelled.groups() if labelled else ("", text)
    meant = keyword_meant(label)
    if (
        meant
        and meant not in ("game", "title", "numbers")
        and (meant != "date" or re.search("[0-9]", value))
    ):
        return meant
    if _is_value("rules", value) and preset_named(value) not in _GAME_NAMES:
        return "rules"
    words = text.split()
    for cut in range(1, min(len(words), _LABEL_WORDS + 1)):
        first, rest = " ".join(words[:cut]), " ".join(words[cut:])
        for label, value in ((first, rest), (rest, first)):
            if (meant := keyword_meant(label)) and _is_value(meant, value):
                return meant
    return None


def is_labelled(text: str) -> bool:
    """Whether a line has a header's shape, as `Sted: hytta` has and a sentence has not."""
    parts = re.fullmatch(r"([^:：]*[^\W\d]\W*)[:：](.+)", text.strip())
    return parts is not None and all(len(part.split()) <= _LABEL_WORDS for part in parts.groups())


def _is_value(kind: str, value: str) -> bool:
    """Whether a header of that kind could say this, and a title hardly would."""
    value = value.strip("*_ ")
    if kind == "rules" and value.lower().endswith((".toml", ".json", '"}')):
        return True
    if kind == "stake" and not re.search("[0-9]", value):
        return False
    if kind not in (*OF_THE_RULES, "date", "language", "passes", "numbers"):
        return False
    try:
        Headers(rulebook()).with_line(Line(cast(Header, kind), value=value))
    except TrettenError as error:
        return isinstance(error, AmbiguousDateError)
    return True


def _choice(value: str, choices: dict[str, str], refusal: Message) -> str:
    if choice := choices.get(simplified(value).replace(" ", "")):
        return choice
    raise TrettenError(refusal.fill(value=quoted(value), languages=either(LANGUAGES)))


def _label(value: str, limit: int, refusal: Message) -> str | None:
    if len(value) > limit:
        raise TrettenError(refusal.fill(limit=limit))
    return value or None


def _rules(value: str, folder: Path) -> tuple[Rulebook, dict[str, Any] | None]:
    """With the scoring that they name, if they name one."""
    given: list[str] = []

    def compiled(changes: dict[str, Any] | str) -> Rulebook:
        given.extend(changes if isinstance(changes, dict) else ())
        return rulebook(changes)

    rules = _written_out(value, folder, compiled)
    if not rules and not any(map(str.isdigit, value)) and (preset := preset_named(value)):
        rules = rulebook(preset)
    if not rules:
        cause = Message(
            "no rules are called {name}: write one of {presets},"
            " a .toml or .json file, or a JSON object"
        )
        raise TrettenError(cause.fill(name=quoted(value), presets=", ".join(PRESETS)))
    return rules, as_changes(rules.scoring) if rules.keeps_score or "scoring" in given else None


def _scoring(value: str, folder: Path) -> dict[str, Any]:
    def compiled(changes: dict[str, Any] | str) -> Rulebook:
        is_wrapped = isinstance(changes, dict) and changes.keys() == {"scoring"}  # [scoring]
        return rulebook(changes if is_wrapped else {"scoring": changes})

    if rules := _written_out(value, folder, compiled):
        return as_changes(rules.scoring)
    plain = simplified(value).replace("-", " ").replace("_", " ")
    if name := DEFAULT_SCHEME if plain in spellings("sheet.nothing") else _SCHEMES.get(plain):
        return as_changes(name)
    cause = Message(
        "no scoring is called {name}{hint}: write one of {schemes},"
        " a .toml or .json file, or a JSON object"
    )
    hint = suggestion(plain[:_LONGEST_SCHEME], SCHEMES)
    raise TrettenError(cause.fill(name=quoted(value), hint=hint, schemes=", ".join(SCHEMES)))


def _written_out(value: str, folder: Path, compiled: Compile) -> Rulebook | None:
    """From a JSON object or a file. None if the value is neither."""
    try:
        if value.startswith("{"):  # a notes app curls the quotes
            return parse_rules(value.replace("“", '"').replace("”", '"'), compiled=compiled)
        if value.isprintable() and value.lower().endswith((".toml", ".json")):
            if not is_denied(folder / value) and not (folder / value).is_file():
                cause = Message("there is no rules file {name} beside the sheet")
                raise TrettenError(cause.fill(name=quoted(value)))
            return load_rules(str((folder / value).absolute()), compiled)
    except UnreadableError as error:
        raise TrettenError(error.message if error.source else error.cause) from None
    except OSError as error:
        raise TrettenError(
            Layout("{file}: {cause}", file=quoted(value), cause=capitalised(system_cause(error)))
        ) from None
    return None
