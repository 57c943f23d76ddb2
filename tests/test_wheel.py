"""The wheel, unpacked away from the checkout."""

import os
import subprocess
import sys
import zipfile

import pytest

from tests.tables import ROOT
from tretten_replay import check, translate
from tretten_replay.text.catalogues import locales


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    wheel = pytest.importorskip("hatchling.builders.wheel", reason="hatchling is not installed")
    folder = tmp_path_factory.mktemp("wheel")
    (built,) = wheel.WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    zipfile.ZipFile(built).extractall(folder)
    return folder


def test_it_has_the_pages_and_the_tables_of_words(unpacked):
    package = ROOT / "tretten_replay"
    data = [
        path for end in ("html", "js", "css", "svg", "toml") for path in package.rglob(f"*.{end}")
    ]
    assert data
    assert [path for path in data if not (unpacked / path.relative_to(ROOT)).exists()] == []


def test_it_speaks_every_language(unpacked):
    script = """
from tretten_replay import __file__, check, translate
from tretten_replay.text.catalogues import locales
print(__file__, *(translate(check("5S", "5H").message, each) for each in locales()), sep="\\n")
"""
    home, *answers = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=unpacked,
        env=os.environ | {"PYTHONUTF8": "1"},
        encoding="utf-8",
    ).splitlines()
    assert home.startswith(str(unpacked))
    assert answers == [translate(check("5S", "5H").message, each) for each in locales()]
    assert len(set(answers)) == len(answers) >= 3
