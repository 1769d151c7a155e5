"""Launching, compiling and failing, on the mock GPU."""

import contextlib
import dataclasses
import math
import sys
import threading

import filelock
import pytest
import torch

import autotune
from autotune.errors import AutotuneWarning, warn_once
from autotune.kernels import KERNELS, compiling_ahead, fused, spatial
from tests.kernels.cases import Case, assert_matches, results, run
from tests.kernels.triton_cases import RELU
from tests.mock_gpu.driver import forget_plans

triton = pytest.importorskip("triton")

from autotune.kernels.gpu import build  # noqa: E402
from benchmarks import host_time  # noqa: E402

TRITON, CUDA = KERNELS["triton"], torch.device("cuda")
SITE = Case(shape=(2, 8, 2, 2), activation=RELU, device="cuda")
FORWARD = ["norm_sums", "norm_finish", "norm_write"]
BACKWARD = ["norm_gradient_sums", "norm_gradient_finish", "norm_gradient_write"]
HEAD = 9  # The launcher's arguments before the program's: the grid, the stream, and five of Triton's own.


class _Spy:
    """`names` and `calls` have each launch. A program whose name holds `broken` cannot be loaded."""

    def __init__(self, working):
        self.working, self.names, self.calls, self.broken = working, [], [], None

    def launcher(self, source, metadata):
        if self.broken is not None and self.broken in metadata.name:
            raise RuntimeError("Failed to find C compiler.")
        real = self.working(source, metadata)

        def launch(*arguments):
            self.on_launch(arguments)
            self.names.append(metadata.name)
            self.calls.append(arguments)
            real(*arguments)

        return launch

    def on_launch(self, arguments):
        pass

    @property
    def programs(self):
        return [variant.program.name for variant in build.built]


def _unload_everything(programs):
    warn_once.cache_clear()
    forget_plans()
    for program in programs:
        program.jit.device_caches.clear()


@pytest.fixture
def spy(mock_gpu, monkeypatch):
    """No program is loaded yet."""
    active = triton.runtime.driver.active
    _unload_everything(variant.program for variant in build.built)
    monkeypatch.setattr(active, "launcher_cls", (found := _Spy(active.launcher_cls)).launcher)
    build.built.clear()
    yield found
    _unload_everything(variant.program for variant in (*build.built, *build.failed))
    build.built.clear()
    build.failed.clear()


def _is_direct(arguments):
    return not any(isinstance(each, torch.Tensor) for each in arguments)


def test_a_batch_norm_and_relu_is_six_launches_and_nothing_else(spy, mock_gpu):
    x, dy, call = SITE.tensors()
    before = mock_gpu.launches
    results(TRITON.run(x, call, RELU), x, dy, call)
    assert spy.names == FORWARD + BACKWARD and mock_gpu.launches == before + 6


def test_a_direct_launch_goes_to_the_current_stream(spy):
    SITE.check("triton")
    spy.calls.clear()
    with torch.cuda.stream(stream := torch.cuda.Stream()):
        SITE.check("triton")
    assert all(map(_is_direct, spy.calls)) and {each[3] for each in spy.calls} == {stream.cuda_stream}


def test_an_unaligned_tensor_takes_the_ordinary_launch(spy):
    x, _, call = SITE.tensors()
    for start, direct in ((0, True), (1, False), (0, True)):
        TRITON.run(x, call._replace(weight=torch.ones(9, device="cuda")[start:][:8]), RELU)
        assert _is_direct(spy.calls[-2]) == direct


def test_a_triton_with_other_internals_gets_the_ordinary_launch(spy):
    def refuse(arguments):
        if _is_direct(arguments):
            raise TypeError("function takes exactly 24 arguments (23 given)")

    spy.on_launch = refuse
    for _ in range(2):
        SITE.check("triton")
    assert spy.names == 2 * (FORWARD + BACKWARD)


def test_changing_shapes_compile_nothing_new_and_fill_no_cache(spy, monkeypatch):
    monkeypatch.setattr(fused.function, "MAX_PROBLEMS", 4)
    for shape in [(1, 8, 1, 2), (16, 24, 16, 16), (3, 80, 17, 11), *((2, 8, n, 1) for n in range(2, 9))]:
        dataclasses.replace(SITE, shape=shape).solve("triton")
    assert spy.programs == FORWARD + BACKWARD
    assert max(len(fused.function._norms), len(fused.function._chains)) <= 4 and all(
        map(_is_direct, spy.calls)
    )


def test_a_sliced_gradient_is_read_in_place(spy):
    x, dy, call = dataclasses.replace(SITE, sliced=True).tensors()
    results(TRITON.run(x, call, RELU), x, dy, call)
    for arguments in spy.calls[3::2]:
        assert dy.data_ptr() in arguments and 40 in arguments[HEAD:]


@pytest.mark.parametrize("name", ["x", "weight", "running_var", "pre", "residual"])
def test_no_program_gets_an_address_on_the_host(spy, name):
    case = dataclasses.replace(SITE, pre="channel", residual=True)
    (x, _, call), (pre, residual) = case.tensors(), case.terms()
    given = {"x": x, "pre": pre, "residual": residual, **call._asdict()}
    given[name] = on_host = given[name].cpu()
    x, pre, residual, *fields = given.values()
    with pytest.raises((ValueError, RuntimeError), match=r"on cpu|same device"):
        if name == "x":
            TRITON.run(x, call)
        else:
            run(x, call._make(fields), RELU, pre, residual)
    if name != "running_var":
        with pytest.raises(ValueError, match="on cpu"):
            torch.ops.autotune.nhwc_norm(x, *fields[1:3], pre, residual, 0, 1e-5, "relu", [])
    assert not any(on_host.data_ptr() in arguments for arguments in spy.calls)


def test_while_programs_compile_on_other_threads_the_step_has_its_real_values(spy, monkeypatch):
    """Made-up values could become NaN and trip an assertion on the device, which would end the process."""
    step_is_over, compile_now = threading.Event(), triton.JITFunction.warmup

    def compile_later(*args, **kwargs):
        assert step_is_over.wait(60)
        return compile_now(*args, **kwargs)

    monkeypatch.setattr(triton.JITFunction, "warmup", compile_later)
    with compiling_ahead() as ahead:
        SITE.check("triton")
        assert spatial.max_pool(SITE.tensors()[0], 2) is None
        assert not ahead.wait(0)
        step_is_over.set()
        assert ahead.wait(math.inf)
    assert ahead.skipped and not spy.names
    assert sorted(spy.programs) == sorted([*FORWARD, *BACKWARD, "resample", "resample"])
    with compiling_ahead() as ahead:
        SITE.check("triton")
    assert not ahead.skipped and spy.names == FORWARD + BACKWARD


def test_only_one_process_compiles_a_program_at_a_time(spy, monkeypatch, tmp_path):
    def compile_(*args, **kwargs):
        (path,) = tmp_path.rglob("*.lock")
        with contextlib.suppress(filelock.Timeout), filelock.FileLock(path, timeout=0):
            raise OSError("another rank could write the same files")
        raise OSError("alone")

    monkeypatch.setenv("TRITON_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(triton.JITFunction, "warmup", compile_)
    assert "alone" in TRITON.unavailable(CUDA)


def test_without_a_c_compiler_a_recipe_runs_stock_with_a_warning(spy):
    model, stock, x = host_time.sites(2), host_time.sites(2).cuda(), host_time.tiny_input()
    recipe, spy.broken = host_time.triton_recipe(model, x), ""
    with pytest.warns(AutotuneWarning, match="Failed to find C compiler"):
        assert "Failed to find C compiler" in TRITON.unavailable(CUDA)
        torch.testing.assert_close(autotune.apply(model.cuda(), recipe)(x.cuda()), stock(x.cuda()))
    torch.testing.assert_close(model.state_dict(), stock.state_dict())
    assert not spy.names


def test_a_compilation_that_fails_in_the_background_is_tried_again(spy):
    spy.broken = "norm_write"
    with compiling_ahead():
        SITE.check("triton")
    spy.broken = None
    SITE.check("triton")
    assert spy.names == FORWARD + BACKWARD


def test_a_backend_that_cannot_be_imported_leaves_the_call_to_stock(spy, monkeypatch):
    monkeypatch.setitem(sys.modules, "autotune.kernels.fused.gpu.backend", None)
    with pytest.warns(AutotuneWarning, match="cannot be imported"):
        SITE.check("triton")


@pytest.mark.parametrize("program", ["norm_finish", "norm_write", "norm_gradient_sums"])
def test_a_program_that_cannot_be_built_leaves_its_part_to_stock(spy, program):
    spy.broken = program
    assert TRITON.unavailable(CUDA) is None
    with pytest.warns(AutotuneWarning, match=program):
        dataclasses.replace(SITE, pre="channel", residual=True).check("triton")
    assert program in TRITON.unavailable(CUDA)


def test_under_the_compiler_nothing_runs_but_the_kernels_programs(spy, mock_gpu):
    """Given the programs themselves, the compiler would first fill each of their outputs."""
    case = dataclasses.replace(SITE, kind="group", dtype=torch.bfloat16)
    x, dy, call = case.tensors()
    torch.compiler.reset()
    layer = torch.compile(lambda x: TRITON.run(x, call, RELU), fullgraph=True)
    assert_matches(results(layer(x), x, dy, call), case.exact(), case.dtype)
    before = mock_gpu.launches
    results(layer(x), x, dy, call)
    assert mock_gpu.launches == before + 6 and spy.names[-6:] == FORWARD + BACKWARD
