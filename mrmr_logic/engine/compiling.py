"""How kernels are compiled: on first use, cached on disk, and free of the interpreter lock."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """A compiled function that Python calls."""
    compiler = numba.njit(cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    return cast(Function, compiler(function))


def _part(**options: object) -> Callable[[Function], Function]:
    """A part of a kernel cannot allocate, and so pays for no reference counts."""
    common = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
    return cast(
        Callable[[Function], Function], numba.extending.register_jitable(**common, **options)
    )


inner = _part(forceinline=True)
outlined = _part()  # For a large part, which is compiled once and not at each call.
without_nan = _part(forceinline=True, fastmath={"nnan", "nsz"})  # Lets a minimum be vectorised.


def announcing(announce: Callable[[], None]) -> AbstractContextManager[object]:
    """Call `announce` before the first kernel that has to be compiled within the block."""
    pending = [announce]

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if pending:
                pending.pop()()

        def on_end(self, _: object) -> None:
            pass

    return cast(AbstractContextManager[object], event.install_listener("numba:compile", Listener()))
