import errno
import runpy

import numba
import pytest
from numba.core import caching

SOURCE = """
from mrmr_logic.engine.compiling import kernel

@kernel
def add(number):
    return number + {}
"""


@pytest.fixture
def fresh_kernel(tmp_path, monkeypatch):
    """A kernel as a new process would find it, with nothing loaded yet."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    path = tmp_path / "adding.py"

    def load(amount):
        if not path.exists() or path.read_text() != SOURCE.format(amount):
            path.write_text(SOURCE.format(amount))
        return runpy.run_path(str(path), run_name=__name__)["add"]

    return load


def test_a_kernel_is_compiled_once_for_each_type(fresh_kernel):
    first, second = fresh_kernel(1), fresh_kernel(1)
    assert [first(1), first(1.5)] == [second(1), second(1.5)] == [2, 2.5]
    assert (second.stats.cache_hits.total(), second.stats.cache_misses.total()) == (2, 0)


def test_a_save_that_fails_does_not_bring_back_an_earlier_release(fresh_kernel, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    assert fresh_kernel(1)(1) == 2
    monkeypatch.setattr(caching.IndexDataCacheFile, "_save_data", fail)
    assert [fresh_kernel(10)(1), fresh_kernel(10)(1)] == [11, 11]


@pytest.mark.parametrize("kept", [0, 40])
def test_a_cache_that_was_cut_short_is_made_again(fresh_kernel, tmp_path, kept):
    assert fresh_kernel(1)(1) == 2
    files = list(tmp_path.rglob("*.nb?"))
    for path in files:
        path.write_bytes(path.read_bytes()[:kept])
    assert files
    assert fresh_kernel(1)(1) == 2
