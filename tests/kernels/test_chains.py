"""Any chain of the table's ops, after any norm."""

import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
import torch
from hypothesis import Phase, given, settings
from packaging.version import Version

from autotune.kernels import fused
from autotune.pointwise import OPS, Step
from tests.kernels.cases import Case, assert_matches, error, nhwc, results
from tests.kernels.chains import ACTIVATIONS, DROP_PATH, FILM, SMOOTH_SUM, USUAL, chains
from tests.kernels.guards import guarded_buffers


def _random(examples):
    """Each chain is compiled, so a failing one is reported as it is and not shrunk."""
    return settings(
        max_examples=examples, derandomize=True, deadline=None, database=None, phases=[Phase.generate]
    )


@_random(int(os.environ.get("CHAIN_EXAMPLES", 30)))
@given(chains())
def test_a_random_chain_matches_fp64(chain):
    with guarded_buffers():
        chain.check()


@pytest.mark.gpu
@_random(int(os.environ.get("CHAIN_EXAMPLES", 20)))
@given(chains())
def test_a_random_chain_matches_fp64_on_a_gpu(chain):
    with guarded_buffers():
        chain.check("cuda")


def test_a_random_chain_matches_fp64_in_tritons_interpreter():
    pytest.importorskip("triton")
    if Version(version("triton")) < Version("3.7") and Version(version("numpy")) >= Version("2.4"):
        pytest.skip("this Triton's interpreter cannot run a loop on this NumPy")
    command, root = [sys.executable, "-m", "tests.kernels.interpret"], Path(__file__).parents[2]
    subprocess.run(command, env={**os.environ, "TRITON_INTERPRET": "1"}, cwd=root, check=True)


@pytest.mark.parametrize("chain", USUAL)
def test_the_usual_chains_match_fp64_to_the_second_order(chain):
    chain.check()
    chain.check(second_order=chain.offset < 1000)


@pytest.mark.parametrize("name", [name for name in ACTIVATIONS if not OPS[name].by_channel])
def test_an_activation_and_its_derivative_over_the_whole_range(name):
    special = [-1e9, -200.0, -1e-6, 1e-6, 200.0, 1e9, torch.nan, *OPS[name].kinks]
    z = torch.cat([torch.linspace(-30, 30, 4001), torch.tensor(special)]).view(1, 1, -1).requires_grad_()
    step, wide = Step(name, tuple(OPS[name].operands.values())), z.detach().double().requires_grad_()
    y, exact = fused.try_run(z, None, [step]), step.reference(wide)
    torch.testing.assert_close(y.double(), exact, rtol=2e-6, atol=1e-6, equal_nan=True)
    tiny = z.abs() == 1e-6
    torch.testing.assert_close(y[tiny].double(), exact[tiny], rtol=2e-6, atol=0)
    (slope,), (exact_slope,) = torch.autograd.grad(y.sum(), z), torch.autograd.grad(exact.sum(), wide)
    torch.testing.assert_close(slope[~z.isnan()].double(), exact_slope[~z.isnan()], rtol=0, atol=3e-6)


@pytest.mark.parametrize("second_order", [False, True])
@pytest.mark.parametrize("chain", [FILM, DROP_PATH, SMOOTH_SUM])
def test_every_operand_but_the_input_may_be_overwritten_before_the_backward_pass(chain, second_order):
    def then_overwritten(inputs):
        copies = {name: tensor.clone() for name, tensor in inputs.items()}
        outputs = chain.by_kernels(copies)
        for name in copies.keys() - {"x"}:
            with torch.no_grad():
                copies[name].add_(1)
        return outputs

    found = chain.solve(then_overwritten, *chain.tensors(), second_order)
    exact = chain.solve(chain.by_pytorch, *chain.tensors(exact=True), second_order)
    assert max(error(found[name], exact[name]) for name in exact) < 1e-4


@pytest.mark.parametrize("training", [True, False])
@pytest.mark.parametrize("residual_shape", [None, (1, 6, 1, 7)], ids=["by the kernel", "by stock"])
def test_a_norm_that_has_begun_is_deaf_to_later_writes_and_updates_its_buffers_once(training, residual_shape):
    case = Case(training=training, pre="channel")
    (x, dy, call), (pre, _) = case.tensors(), case.terms()
    begun = fused.begin(x, call, pre)
    buffers = {"running_mean": call.running_mean.clone(), "running_var": call.running_var.clone()}
    with torch.no_grad():
        for tensor in (pre, *call[1:5]):
            tensor.fill_(7)
    steps = [] if residual_shape is None else [Step("add", (torch.zeros(residual_shape),))]
    for _ in range(2):
        found = results(begun.finish(x, pre, steps), x, dy, call, pre)
        assert (call.running_mean == 7).all()
        assert_matches(found | buffers, case.exact(), case.dtype)


def test_a_number_that_changes_at_every_step_compiles_nothing(monkeypatch):
    x = nhwc(torch.randn(2, 8, 3, 3))
    fused.try_run(x, None, [Step("mul", (0.5,))])
    monkeypatch.setattr("numba.cfunc", None)
    for step in range(100):
        torch.testing.assert_close(fused.try_run(x, None, [Step("mul", (step / 100,))]), x * (step / 100))


def test_a_gradient_that_a_sum_passes_on_is_not_written_again():
    x, residual, dy = (nhwc(torch.randn(2, 8, 3, 3)).requires_grad_() for _ in range(3))
    y = fused.try_run(x, None, [Step("add", (residual,))], pre=torch.ones(8, requires_grad=True))
    assert {each.data_ptr() for each in torch.autograd.grad(y, (x, residual), dy)} == {dy.data_ptr()}
