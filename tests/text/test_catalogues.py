import copy
import io
import unicodedata

import pytest
from babel.messages.mofile import read_mo

from scripts import catalogues
from tretten_replay.text.catalogues import locale_named, locales, own_name

FOLDER = catalogues.FOLDER
SHIPPED = sorted(path.stem for path in FOLDER.glob("*.po"))


def test_the_shipped_languages():
    assert locales() == ["en", *SHIPPED]
    assert [own_name(each) for each in ("en", "nb", "vi")] == ["English", "Norsk", "Tiếng Việt"]


@pytest.mark.parametrize(
    ("name", "locale"),
    [("no", "nb"), ("NB-no", "nb"), ("nn_NO.UTF-8", "nb"), ("vi_VN", "vi"), ("en-GB", "en")]
    + [(name, None) for name in ("", "C", "de", "../nb", "*")],
)
def test_the_names_of_a_locale(name, locale):
    assert locale_named(name) == locale


@pytest.mark.parametrize("locale", SHIPPED)
def test_a_catalogue_is_whole_and_compiled(locale):
    """Run `python scripts/catalogues.py`, and translate what it lists."""

    def entries(data):
        return {
            (each.context, str(each.id)): each.string
            for each in read_mo(io.BytesIO(data))
            if each.id
        }

    catalogue = catalogues.read(locale)
    assert list(catalogues.problems(catalogue, catalogues.in_the_source())) == []
    assert entries((FOLDER / f"{locale}.mo").read_bytes()) == entries(
        catalogues.compiled(catalogue)
    )
    assert unicodedata.is_normalized("NFC", (FOLDER / f"{locale}.po").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("english", "translation", "problem"),
    [
        ("{name} has {n:,}", "{n:,} er {name:possessive}", None),
        ("{name} has {n:,}", "", "missing"),
        ("{name} has {n:,}", "{navn} har {n:,}", "other placeholders"),
        ("{name} has {n:,}", "{name} har", "other placeholders"),
        ("{name} has {n:,}", "{name} har {n}", "other placeholders"),
        ("{name} has {n:,}", "{name} har {n:,} }", "other placeholders"),
        ("see --json", "se --jason", "other flags"),
        (("{count} card", "{count} cards"), ("ett kort", "{count} kort"), None),
        (("{count} card", "{count} cards"), ("{count} kort", "flere kort"), "other placeholders"),
        (("{count} card", "{count} cards"), ("{count} kort", ""), "missing"),
    ],
)
def test_what_is_wrong_with_a_translation(english, translation, problem):
    source, catalogue = catalogues.blank("nb"), catalogues.blank("nb")
    source.add(english)
    catalogue.add(english, translation)
    found = [line.split(":")[0] for line in catalogues.problems(catalogue, source)]
    assert found == ([problem] if problem else [])


def test_a_reworded_sentence_is_both_stale_and_missing():
    source = catalogues.blank("nb")
    catalogue = copy.deepcopy(source)
    source.add("no deal yet")
    catalogue.add("no deal", "ingen giv")
    assert list(catalogues.problems(catalogue, source)) == [
        "stale: 'no deal'",
        "missing: 'no deal yet'",
    ]
