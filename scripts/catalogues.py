"""Bring the catalogues up to date with the source, compile them, and list what is wrong.

python scripts/catalogues.py             every language
python scripts/catalogues.py de          one language, which is begun if it is new
python scripts/catalogues.py --pseudo D  a pseudo-locale in the folder D, to see what stays English
"""

import argparse
import io
import re
import string
import sys
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parent.parent / "tretten_replay"
FOLDER = PACKAGE / "text" / "catalogues"
PSEUDO = "ia"  # any code that Babel knows and no real catalogue has
_CALLS = {"Message": (1,), "Plural": (1, 2), "Term": ((1, "c"), 2)}
_SOURCES = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
_UNDATED = datetime(2026, 1, 1, tzinfo=UTC)  # so that the same words compile to the same bytes
_GRAMMAR = ("possessive", "capital")
_FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*[a-z]")
_DISGUISE = str.maketrans(
    string.ascii_letters, "àƀçđéƒĝĥîĵķĺɱñöþǫŕšţûṽŵẋýžÀƁÇĐÉƑĜĤÎĴĶĹṀÑÖÞǪŔŠŢÛṼŴẊÝŽ"
)


@cache
def in_the_source():
    """Every message, with the files that have it and any comment that begins `Translators:`."""
    found = Catalog()
    for file, _line, words, comments, sense in extract_from_dir(
        PACKAGE,
        _SOURCES,
        {"**.html": {"silent": "false"}},
        keywords=_CALLS,
        comment_tags=["Translators:"],
        strip_comment_tags=True,
    ):
        place = (Path(file).as_posix(), None)
        found.add(words, locations=[place], auto_comments=comments, context=sense)
    return found


def read(locale):
    with (FOLDER / f"{locale}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def blank(locale):
    return Catalog(
        locale,
        header_comment="",
        project="tretten-replay",
        version="1",
        creation_date=_UNDATED,
        revision_date=_UNDATED,
        last_translator="written by a language model",
        language_team=locale,
        msgid_bugs_address="see docs/languages.md",
        fuzzy=False,
    )


def compiled(catalogue):
    data = io.BytesIO()
    write_mo(data, catalogue)
    return data.getvalue()


def problems(catalogue, source):
    """What is missing, stale or unlike its English, a line for each."""
    for entry in catalogue:
        if entry.id and not source.get(entry.id, entry.context):
            yield f"stale: {entry.id!r}"
    for wanted in source:
        if wanted.id:
            entry = catalogue.get(wanted.id, wanted.context)
            if problem := _problem(entry, wanted):
                yield f"{problem}: {wanted.id!r}"


def _problem(entry, wanted):
    if entry is None or entry.id != wanted.id or not all(_forms(entry.string)):
        return "missing"
    if entry.fuzzy:
        return "marked as fuzzy"
    english = _forms(wanted.id)
    for number, form in enumerate(_forms(entry.string)):
        # A singular may say "one" in words, where the English does or where there is a plural.
        allowed = [_placeholders(english[-1])]
        if number < len(_forms(entry.string)) - 1:
            allowed += [_placeholders(english[0]), {p for p in allowed[0] if p[0] != "count"}]
        if _placeholders(form) not in allowed:
            return "other placeholders"
        if set(_FLAG.findall(form)) != set(_FLAG.findall(english[-1])):
            return "other flags"
    return None


def _forms(text):
    return [text] if isinstance(text, str) else list(text)


def _placeholders(template):
    try:
        fields = list(string.Formatter().parse(template))
    except ValueError:
        return {("a stray brace",)}
    return {
        (name, "" if spec in _GRAMMAR else spec, conversion)
        for _, name, spec, conversion in fields
        if name is not None
    }


def update(locale):
    path = FOLDER / f"{locale}.po"
    catalogue = read(locale) if path.exists() else blank(locale)
    catalogue.update(in_the_source(), no_fuzzy_matching=True, update_creation_date=False)
    for entry in catalogue:
        entry.flags &= {"fuzzy"}  # gettext's own checks do not know `{name:possessive}`
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    catalogue = read(locale)
    path.with_suffix(".mo").write_bytes(compiled(catalogue))
    return [f"{path.name}: {problem}" for problem in problems(catalogue, in_the_source())]


def write_pseudo(folder):
    """Each message with no plain letter left, but for its placeholders and flags."""

    def disguised(text):
        parts = re.split(rf"(\{{[^{{}}]*\}}|{_FLAG.pattern}|%\(\w+\)s)", text)
        return "".join(p if n % 2 else p.translate(_DISGUISE) for n, p in enumerate(parts))

    catalogue = blank(PSEUDO)
    for entry in in_the_source():
        if entry.id:
            forms = tuple(map(disguised, _forms(entry.id)))
            catalogue.add(
                entry.id, forms if entry.pluralizable else forms[0], context=entry.context
            )
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{PSEUDO}.mo").write_bytes(compiled(catalogue))


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("locales", nargs="*", default=[path.stem for path in FOLDER.glob("*.po")])
    parser.add_argument("--pseudo", type=Path)
    asked = parser.parse_args()
    if asked.pseudo:
        write_pseudo(asked.pseudo)
        print(f"TRETTEN_CATALOGUES={asked.pseudo.resolve()} TRETTEN_LOCALE={PSEUDO}")
    else:
        sys.exit("\n".join(line for each in asked.locales for line in update(each)) or None)


if __name__ == "__main__":
    main()
