import json

import pytest
from click.testing import CliRunner
from hypothesis import settings

from scripts import catalogues
from tretten_replay import Store
from tretten_replay.cli.main import main
from tretten_replay.text.translation import speaking

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_store(tmp_path, monkeypatch):
    """No test may touch the user's own games."""
    monkeypatch.setenv("TRETTEN_DB", str(tmp_path / "store.db"))
    return tmp_path / "store.db"


@pytest.fixture
def tretten():
    """Run a command. The result's `objects` are the JSON lines that `--json` printed."""

    def run(*arguments, input=None):
        arguments = [str(argument) for argument in arguments]
        result = CliRunner().invoke(main, arguments, input=input, catch_exceptions=False)
        if "--json" in arguments:
            result.objects = [json.loads(line) for line in result.stdout.splitlines()]
        return result

    return run


@pytest.fixture
def store():
    with Store() as opened:
        yield opened


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """Whatever the developer's own language is."""
    for name in ("TRETTEN_LOCALE", "TRETTEN_CATALOGUES", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    with speaking(None):
        yield


@pytest.fixture(scope="session")
def pseudo_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalogues")
    catalogues.write_pseudo(folder)
    return folder


@pytest.fixture
def pseudo(pseudo_folder, monkeypatch):
    """The code of a locale whose every word is disguised, so that plain letters are English."""
    monkeypatch.setenv("TRETTEN_CATALOGUES", str(pseudo_folder))
    return catalogues.PSEUDO
