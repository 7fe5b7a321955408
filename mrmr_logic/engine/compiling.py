"""How kernels are compiled: on first use, cached on disk, and free of the interpreter lock."""

import contextlib
import functools
import pickle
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


class _Files(caching.IndexDataCacheFile):  # type: ignore[misc]
    """Each compiled kernel is in a file that is named after all that went into it.

    numba would number the files, and list each in an index before it is written. After a failed
    write, or beside another process, the index could lead to the code of an earlier release.
    """

    def load(self, key: Any) -> Any:
        try:
            return self._load_data(self._name(key))
        except (OSError, EOFError, pickle.UnpicklingError):
            return None

    def save(self, key: Any, data: Any) -> None:
        self._save_data(self._name(key), data)

    def _name(self, key: Any) -> Any:
        origin = key, self._version, self._source_stamp, _fingerprint()
        return self._data_name(zlib.crc32(repr(origin).encode()))


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """numba's cache, with some changes. They reach into numba, so its minor version is pinned."""

    def __init__(self, function: Callable[..., object]) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _Files(self.cache_path, self._impl.filename_base, stamp)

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


@functools.cache
def _fingerprint() -> int:
    """numba would miss a change in a part that a kernel takes from another file."""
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
