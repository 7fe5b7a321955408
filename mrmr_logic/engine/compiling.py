"""How kernels are compiled: on first use, cached on disk, and free of the interpreter lock."""

import contextlib
import functools
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching

from .. import progress

Function = TypeVar("Function", bound=Callable[..., object])

# Kernels are handed all their memory. Without numba's allocator they count no references, and are
# quicker to compile, to load and to call.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """numba's cache, with three changes. They reach into numba, so its minor version is pinned."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        """numba would first import its whole compiler, which takes longer than most runs."""
        found = self._load_overload(signature, context)
        if found is None:
            progress.report(progress.COMPILING, 0, 1)
        return found

    def save_overload(self, signature: Any, compiled: Any) -> None:
        """A full disk costs the next run a compilation, and this one nothing."""
        with contextlib.suppress(OSError):
            super().save_overload(signature, compiled)

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """numba would miss a change in a part that a kernel takes from another file."""
        return super()._index_key(signature, codegen), _fingerprint()


@functools.cache
def _fingerprint() -> int:
    return zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))


def kernel(function: Function) -> Function:
    """A compiled function that Python calls."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    with contextlib.suppress(RuntimeError):  # No folder can be written, so nothing is cached.
        compiled._cache = _Cache(function)
    return cast(Function, compiled)


def _part(**options: object) -> Callable[[Function], Function]:
    """A compiled function that only kernels call."""
    register = numba.extending.register_jitable(**_OPTIONS, **options)
    return cast(Callable[[Function], Function], register)


inner = _part(forceinline=True)
outlined = _part()  # For a large part that is best not repeated at each call.
without_nan = _part(forceinline=True, fastmath={"nnan", "nsz"})  # Lets a minimum be vectorised.


def pasted(function: Function) -> Function:
    """A part with one caller. It is compiled only there, and not first by itself as well."""
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))
