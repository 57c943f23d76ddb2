import errno
import shutil
from pathlib import Path

import pytest

from tests.tables import FIXTURES


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FIXTURES / "disputed.jsonl", "game.jsonl")
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_page_is_written_and_may_be_written_again(tretten, folder):
    first = tretten("replay", "game.jsonl", "--html", "page.html")
    assert (first.exit_code, first.stdout, first.stderr) == (0, "", "Wrote page.html\n")
    assert tretten("replay", "game.jsonl", "--html", "page.html", "--as", "Cam").exit_code == 0
    assert contents(folder).keys() == {"game.jsonl", "page.html"}
    assert b"as Cam saw it" in contents(folder)["page.html"]


@pytest.mark.parametrize("target", ["game.jsonl", "./game.jsonl", "link.html", "other", "odd.txt"])
def test_nothing_but_a_page_is_written_over(tretten, folder, target):
    Path("link.html").hardlink_to("game.jsonl")
    Path("other").write_bytes(b"SQLite format 3\0")
    Path("odd.txt").write_bytes(b"<html>\nPlayers: Ada, Cam\n")
    before = contents(folder)
    result = tretten("replay", "game.jsonl", "--html", target)
    assert result.exit_code == 2
    assert f"{target} exists and is not a page" in result.stderr
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("target", "cause"),
    [(".", "is a folder"), ("", "is a folder"), ("nowhere/page.html", "no folder nowhere")],
)
def test_a_place_that_cannot_hold_a_page(tretten, target, cause):
    result = tretten("replay", "game.jsonl", "--html", target)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_full_disk_leaves_the_earlier_page(tretten, folder, monkeypatch):
    tretten("replay", "game.jsonl", "--html", "page.html")
    before, write = contents(folder), Path.write_bytes

    def write_half(path, data):
        write(path, data[: len(data) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    result = tretten("replay", "game.jsonl", "--html", "page.html")
    assert result.stderr == "error: page.html: cannot write the page: no space left on device\n"
    assert contents(folder) == before
