"""Launching, compiling and failing, under the null driver."""

import contextlib
import math
import sys
import threading

import filelock
import pytest
import torch
from functorch.compile import make_boxed_func
from torch._dynamo.backends.common import aot_autograd
from torch._higher_order_ops.triton_kernel_wrap import triton_kernel_wrapper_functional

import autotune
from autotune.errors import AutotuneWarning
from autotune.kernels import KERNELS, add_bias, compiling_ahead, every_kernel, kernel_names
from autotune.kernels.norm.nhwc import eager, passes
from tests.kernels.cases import Case, assert_matches, results
from tests.kernels.triton_cases import RELU

triton = pytest.importorskip("triton")

from autotune.kernels.gpu import build, launch  # noqa: E402
from benchmarks import host_time  # noqa: E402
from benchmarks.null_driver import NullDriver, null_driver  # noqa: E402

TRITON, CPU = KERNELS["triton"], torch.device("cpu")
SITE = Case(shape=(2, 8, 2, 2), activation=RELU)
FORWARD = ["norm_sums", "norm_finish", "norm_write"]
BACKWARD = ["norm_gradient_sums", "norm_gradient_finish", "norm_gradient_write"]
HEAD = 9  # The launcher's arguments before the program's: the grid, the stream, and five of Triton's own.


@pytest.fixture
def driver():
    launch.warn_once.cache_clear()
    with null_driver() as null:
        null.calls = []
        null.on_launch = lambda name, arguments: null.calls.append(arguments)
        yield null


def _is_direct(arguments):
    return not any(isinstance(each, torch.Tensor) for each in arguments)


def test_a_patched_batch_norm_and_relu_is_six_launches_and_nothing_else():
    model, x = host_time.sites(2), host_time.tiny_input()
    recipe = host_time.triton_recipe(model, x)
    with null_driver() as driver:
        assert host_time.launches(autotune.apply(model, recipe), x, driver) == (12, 0)
    assert driver.launches == 2 * FORWARD + 2 * BACKWARD


def test_the_first_plan_of_resnet50_needs_at_most_25_programs(monkeypatch):
    model, x = pytest.importorskip("torchvision").models.resnet50(), torch.randn(2, 3, 64, 64)
    recipe, variants = host_time.triton_recipe(model, x), []
    with null_driver():
        autotune.apply(model, recipe)
        monkeypatch.setattr(build, "compile_and_load", variants.append)
        with compiling_ahead():
            model(x).sum().backward()
    names = [variant.program.name for variant in variants]
    assert set(names) > {*FORWARD, *BACKWARD}, "max pooling has programs too"
    assert names.count("norm_write") == 3, "with a ReLU, with a sum and a ReLU, and with neither"
    assert len(names) < 25, "the trial program is one more"


def test_a_direct_launch_passes_what_the_ordinary_one_does_on_the_current_stream(driver, monkeypatch):
    def launched(stream):
        driver.stream, driver.calls = stream, []
        y = TRITON.run(x, call, RELU)
        assert {arguments[3] for arguments in driver.calls} == {stream}
        known = {tensor.data_ptr(): name for name, tensor in {"x": x, "y": y, **tensors}.items()}
        write = driver.calls[-1]
        addresses = [each.data_ptr() if isinstance(each, torch.Tensor) else each for each in write[HEAD:][:9]]
        names = [known.get(address, "stats") if address else None for address in addresses]
        return write[:3], names, write[HEAD + 9 :]

    x, _, call = SITE.tensors()
    tensors = {name: getattr(call, name) for name in call._fields[1:5]}
    first, second = launched(stream=5), launched(stream=6)
    assert all(map(_is_direct, driver.calls))
    driver.device += 500  # A device on which nothing is loaded yet.
    monkeypatch.setattr(launch.Launch, "_bind_and_launch", lambda *arguments: False)
    assert first == second == launched(stream=7)
    assert not any(map(_is_direct, driver.calls))
    assert first[1] == ["x", "weight", "bias", None, "stats", "running_mean", "running_var", None, "y"]


def test_an_unaligned_tensor_takes_the_ordinary_launch(driver):
    x, _, call = SITE.tensors()
    for weight, direct in ((torch.ones(8), True), (torch.ones(9)[1:], False), (torch.ones(8), True)):
        TRITON.run(x, call._replace(weight=weight), RELU)
        assert _is_direct(driver.calls[-1]) == direct


def test_a_triton_with_other_internals_gets_the_ordinary_launch(driver):
    def launcher(name, arguments):
        if _is_direct(arguments):
            raise TypeError("function takes exactly 24 arguments (23 given)")
        driver.calls.append(name)

    driver.on_launch = launcher
    for _ in range(2):
        SITE.solve("triton")
    assert driver.calls == 2 * (FORWARD + BACKWARD)


def test_changing_shapes_compile_nothing_new_and_fill_no_cache(driver, monkeypatch):
    monkeypatch.setattr(passes, "MAX_PROBLEMS", 4)
    SITE.solve("triton")
    programs = driver.programs
    for shape in [(1, 8, 1, 2), (16, 8, 16, 16), (3, 8, 97, 101), *((2, 8, n, 1) for n in range(2, 9))]:
        Case(shape=shape, activation=RELU).solve("triton")
    assert driver.programs == programs == FORWARD + BACKWARD
    assert len(eager._known) <= 4 and passes.passes_for.cache_info().maxsize
    assert all(map(_is_direct, driver.calls))


def test_sizes_past_32_bits_need_no_other_program(driver):
    x, _, call = SITE.tensors()
    TRITON.run(x, call, RELU)
    problem = passes.problem_of(passes.spec_of("triton", x, call, RELU), x, None, False, ())
    huge = passes.backend("triton").Norm(problem._replace(shape=(2, 8, 2**16, 2**16)))
    huge._partials = 1
    running = (call.running_mean, call.running_var, None)
    huge.forward(x, call.weight, call.bias, None, None, running, *passes.forward_outputs(x, 0))
    assert driver.programs == FORWARD and all(2**33 in arguments for arguments in driver.calls[3:])
    ours = [code for variant, code in build.built.items() if variant.index == driver.device]
    assert {code.src.signature["pixels"] for code in ours} == {"i64"}


def test_a_sliced_gradient_is_read_in_place(driver):
    x, dy, call = Case(shape=(2, 8, 2, 2), sliced=True).tensors()
    results(TRITON.run(x, call, RELU), x, dy, call)
    for arguments in driver.calls[3::2]:
        assert arguments[HEAD] == dy.data_ptr() and arguments[-3] == 40


def test_compiling_ahead_skips_launches_gives_zeros_and_compiles_on_other_threads(driver, monkeypatch):
    step_is_over, compile_now = threading.Event(), triton.JITFunction.warmup

    def compile_later(*args, **kwargs):
        assert step_is_over.wait(60)
        return compile_now(*args, **kwargs)

    monkeypatch.setattr(triton.JITFunction, "warmup", compile_later)
    empty_like = torch.empty_like
    monkeypatch.setattr(torch, "empty_like", lambda *a, **k: empty_like(*a, **k).fill_(torch.nan))
    x, dy, call = SITE.tensors()
    before = call.running_var.clone()
    with compiling_ahead() as ahead:
        found = results(TRITON.run(x, call, RELU), x, dy, call)
        assert not ahead.wait(0)
        step_is_over.set()
        assert ahead.wait(math.inf)
    assert ahead.skipped and not driver.launches
    assert sorted(driver.programs) == sorted(FORWARD + BACKWARD)
    assert not any(found[name].any() for name in ("y", "dx", "dweight", "dbias"))
    assert torch.equal(call.running_var, before)
    with compiling_ahead() as ahead:
        SITE.solve("triton")
    assert not ahead.skipped and driver.launches == FORWARD + BACKWARD


def test_after_a_skipped_launch_no_compiled_program_reads_its_output(driver):
    x, _, call = SITE.tensors()
    TRITON.run(x, call, RELU)
    with compiling_ahead():
        y = TRITON.run(TRITON.run(x, call, None), call, RELU)
    assert driver.launches == FORWARD + FORWARD[:2] and not y.any()


def test_only_one_process_compiles_a_program_at_a_time(driver, monkeypatch, tmp_path):
    def compile_(*args, **kwargs):
        (path,) = tmp_path.rglob("*.lock")
        with contextlib.suppress(filelock.Timeout), filelock.FileLock(path, timeout=0):
            raise OSError("another rank could write the same files")
        raise OSError("alone")

    monkeypatch.setenv("TRITON_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(triton.JITFunction, "warmup", compile_)
    assert "alone" in TRITON.unavailable(CPU)


def _break(monkeypatch, program):
    def launcher(self, source, metadata):
        if program in metadata.name:
            raise RuntimeError("Failed to find C compiler.")
        return working(self, source, metadata)

    working = NullDriver.launcher_cls
    monkeypatch.setattr(NullDriver, "launcher_cls", launcher)


def test_without_a_c_compiler_a_recipe_runs_stock_with_a_warning(monkeypatch):
    model, stock, x = host_time.sites(2), host_time.sites(2), host_time.tiny_input()
    recipe = host_time.triton_recipe(model, x)
    _break(monkeypatch, "")
    with null_driver() as driver, pytest.warns(AutotuneWarning, match="Failed to find C compiler"):
        assert "Failed to find C compiler" in TRITON.unavailable(CPU)
        torch.testing.assert_close(autotune.apply(model, recipe)(x), stock(x))
    torch.testing.assert_close(model.state_dict(), stock.state_dict())
    assert not driver.launches


def test_a_compilation_that_fails_in_the_background_is_tried_again(driver, monkeypatch):
    with monkeypatch.context() as patches:
        _break(patches, "norm_write")
        with compiling_ahead():
            SITE.solve("triton")
    SITE.solve("triton")
    assert driver.launches == FORWARD + BACKWARD


def test_a_backend_that_cannot_be_imported_leaves_the_call_to_stock(driver, monkeypatch):
    monkeypatch.setitem(sys.modules, "autotune.kernels.norm.nhwc.gpu.launch", None)
    passes.backend.cache_clear()
    with pytest.warns(AutotuneWarning, match="cannot be imported"):
        Case(shape=(2, 8, 13, 2)).check("triton")


def test_a_forward_program_that_cannot_be_built_leaves_the_call_to_stock(driver, monkeypatch):
    _break(monkeypatch, "_write")
    case = Case(shape=SITE.shape, activation=RELU, pre="channel", residual=True)
    assert TRITON.unavailable(CPU) is None
    with pytest.warns(AutotuneWarning, match="norm_write"):
        case.check("triton")
    assert "norm_write" in TRITON.unavailable(CPU)
    x, _, call = case.tensors()
    with pytest.warns(AutotuneWarning, match="bias_write"):
        torch.testing.assert_close(add_bias(x, call.bias), x + call.bias[:, None, None])


def test_a_backward_program_that_cannot_be_built_leaves_the_gradients_to_stock(driver, monkeypatch):
    _break(monkeypatch, "gradient_sums")
    with pytest.warns(AutotuneWarning, match="norm_gradient_sums"):
        found, exact = SITE.solve("triton"), SITE.exact()
    gradients = ("dx", "dweight", "dbias")
    assert_matches(*({name: each[name] for name in gradients} for each in (found, exact)), SITE.dtype)
    x, dy, call = SITE.tensors()
    with pytest.warns(AutotuneWarning, match="bias_gradient_sums"):
        (dbias,) = torch.autograd.grad(add_bias(x, call.bias), call.bias, dy)
    torch.testing.assert_close(dbias, dy.sum((0, 2, 3)))


@pytest.mark.parametrize("dynamic", [False, True])
def test_the_compiler_sees_each_triton_program(driver, dynamic):
    def keep(graph, inputs):
        graphs.append(graph)
        return make_boxed_func(graph)

    case, graphs = Case(shape=SITE.shape, activation=RELU, pre="channel", residual=True), []
    (x, dy, call), terms = case.tensors(), case.terms()
    torch.compiler.reset()
    layer = torch.compile(
        TRITON.try_run, fullgraph=True, dynamic=dynamic, backend=aot_autograd(fw_compiler=keep)
    )
    layer(x, call, RELU, *terms).backward(dy)
    nodes = [n for graph in graphs for n in graph.graph.nodes if n.target is triton_kernel_wrapper_functional]
    assert [node.kwargs["tensors_to_clone"] for node in nodes] == [
        *(["partials"], ["stats"], ["y"]),
        *(["scratch", "dresidual"], ["scratch"], ["dx", "dweight", "dbias", "dpre"]),
    ]
    assert driver.launches == FORWARD + BACKWARD


def test_the_former_launch_settings_are_names_of_triton_but_no_candidates():
    for name in ("triton_wide", "triton_fine"):
        assert KERNELS[name] is every_kernel()[name] is TRITON
        assert name in kernel_names("batch") and name not in [*KERNELS, *every_kernel()]
