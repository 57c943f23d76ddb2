"""The kernels through Numba. Nothing else imports it."""

from array import array
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache
from hashlib import sha256
from inspect import getmembers, isfunction
from pathlib import Path
from typing import Any, cast

from numba import njit, typeof, types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, overload, register_jitable

from tretten_replay.analysis.kernels import (
    dealing,
    dice,
    hands,
    layout,
    network,
    outlook,
    payoff,
    playouts,
    policy,
    search,
    threats,
    tricks,
)
from tretten_replay.analysis.kernels.layout import Kernel

_MODULES = (
    dice, tricks, hands, threats, network, outlook, policy, payoff, dealing, playouts, search
)  # fmt: skip


def _ones(_typing: Any, mask: Any) -> Any:
    return mask(mask), lambda _context, builder, _signature, given: builder.ctpop(given[0])


def _start(_typing: Any, words: Any) -> Any:
    """A bare pointer is indexed with no test for a negative index, and passed in one register."""

    def generate(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        return context.make_array(words)(context, builder, given[0]).data

    return types.CPointer(types.int64)(words), generate


_count_ones, _start_of = intrinsic(_ones), intrinsic(_start)
overload(layout.count_bits)(lambda mask: lambda mask: _count_ones(mask))
overload(layout.lowest_index)(lambda mask: lambda mask: trailing_zeros(mask))
for _module in _MODULES:
    for _, _function in getmembers(_module, isfunction):
        if _function.__module__ == _module.__name__:
            register_jitable(_function)


def compiled(kernel: Kernel) -> Kernel:
    """A kernel for a memory that is an `array("q")`. It is compiled on its first call."""

    def entry(words: Any, first: int, second: int, third: int) -> int:
        return kernel(_start_of(words), first, second, third)

    # Numba's cache watches this file alone, so the others go into the name that it files under.
    sources = b"".join(Path(module.__file__ or "").read_bytes() for module in (layout, *_MODULES))
    entry.__qualname__ = f"{kernel.__name__}_{sha256(sources).hexdigest()[:12]}"
    loaded = cache(lambda: _loaded(entry) or kernel)
    return lambda words, first, second, third: loaded()(words, first, second, third)


def _loaded(entry: Kernel) -> Kernel | None:
    """From Numba's cache, or compiled into it. None if neither can be done."""
    checked: AbstractContextManager[None]
    try:
        fast = njit(cache=True, nogil=True)(entry)
        checked = _checked_cache(Path(fast.stats.cache_path), entry.__qualname__)
    except RuntimeError:  # there is no folder that it may keep a cache in
        fast, checked = njit(nogil=True)(entry), nullcontext()
    with suppress(Exception), checked:  # Numba's failures have no common class
        fast.compile((typeof(array("q")), types.int64, types.int64, types.int64))
    return cast(Kernel, fast) if fast.signatures else None


@contextmanager
def _checked_cache(folder: Path, name: str) -> Iterator[None]:
    """Drop a kernel's files unless they are as they were left: damaged machine code crashes."""

    def files() -> list[Path]:
        return sorted(folder.glob(f"*{name}*.nb[ic]"))

    def digest() -> bytes:
        return sha256(b"".join(file.read_bytes() for file in files())).digest()

    note = folder / f"{name}.sha256"
    noted = note.read_bytes() if note.exists() else None
    if digest() != noted:
        for file in files():
            file.unlink(missing_ok=True)
    yield
    if (left := digest()) != noted:
        note.write_bytes(left)
