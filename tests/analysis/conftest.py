import pytest

from tretten_replay.analysis.kernels.board import NO_NUMBA, fastest_kernels


@pytest.fixture
def compiled(monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.delenv(NO_NUMBA, raising=False)
    assert fastest_kernels().is_compiled
    return fastest_kernels()


@pytest.fixture
def plain(monkeypatch):
    monkeypatch.setenv(NO_NUMBA, "1")
    assert not fastest_kernels().is_compiled
    return fastest_kernels()
