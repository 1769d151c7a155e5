"""Threads, forks and the compilation cache."""

import ctypes
import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numba
import pytest
import torch
from numba.core import caching

from autotune.kernels import Activation
from autotune.kernels.fused.cpu.lines import tiling
from autotune.kernels.simd import build, threads
from tests.kernels.cases import KINDS, Case, assert_matches, problem

LARGE = Case("batch", (3, 22, 61, 37), activation=Activation("silu"))


def identical(first, second):
    return all(torch.equal(first[name], second[name]) for name in first)


@pytest.mark.parametrize("count", [1, 2, 3, 8])
@pytest.mark.parametrize("kind", KINDS)
def test_any_thread_count_is_right_and_repeatable(kind, count, monkeypatch):
    monkeypatch.setattr(threads, "count", lambda: count)
    case = Case(kind, LARGE.shape, activation=LARGE.activation)
    first = case.solve("numba")
    assert_matches(first, case.exact(), case.dtype)
    assert identical(first, case.solve("numba"))


def test_one_sample_is_shared_among_all_of_torchs_threads(monkeypatch):
    assert threads.count() == torch.get_num_threads()
    monkeypatch.setattr(threads, "count", lambda: 24)
    assert tiling(problem((1, 16, 48, 48, 48), "instance"), 1, sums=True).splits == 24


def test_without_openmp_a_pool_gives_the_same_bits(monkeypatch):
    monkeypatch.setattr(threads, "count", lambda: 3)
    usual = LARGE.solve("numba")
    monkeypatch.setattr(threads, "_openmp", lambda: None)
    assert identical(usual, LARGE.solve("numba"))


def test_calls_from_several_threads_do_not_disturb_each_other():
    exact = LARGE.exact()
    with ThreadPoolExecutor(3) as pool:
        for found in pool.map(LARGE.solve, ["numba"] * 3):
            assert_matches(found, exact, LARGE.dtype)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_works_in_and_beside_a_forked_data_loader_worker():
    exact = LARGE.exact()
    LARGE.solve("numba")
    loader = torch.utils.data.DataLoader(
        ["numba"], None, collate_fn=LARGE.solve, num_workers=1, multiprocessing_context="fork", timeout=60
    )
    (in_worker,) = loader
    assert_matches(in_worker, exact, LARGE.dtype)
    assert_matches(LARGE.solve("numba"), exact, LARGE.dtype)


def test_a_new_process_loads_the_compiled_code():
    Case().solve("numba")
    code = """
from numba.core import event
from tests.kernels.cases import Case
with event.install_recorder("numba:run_pass") as compilations:
    Case().solve("numba")
print(len(compilations.buffer))
"""
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], text=True, cwd=root).strip() == "0"


def test_compiles_where_no_folder_is_writable(monkeypatch):
    def refuse(self):
        raise PermissionError("read-only file system")

    def mark(pointer):
        pointer[0] = 7

    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)
    cell = ctypes.c_int64()
    build.entry_point(mark, numba.types.CPointer(numba.int64), "test").ctypes(ctypes.byref(cell))
    assert cell.value == 7


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_cache_file_that_is_cut_short_is_rebuilt_once(suffix, monkeypatch, tmp_path):
    def loads_from_the_cache():
        def mark(pointer):
            pointer[0] = 7

        return build.entry_point(mark, numba.types.CPointer(numba.int64), "test").cache_hits == 1

    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert not loads_from_the_cache()
    (path,) = tmp_path.rglob(f"*.{suffix}")
    path.write_bytes(path.read_bytes()[:40])
    assert [loads_from_the_cache() for _ in range(2)] == [False, True]
