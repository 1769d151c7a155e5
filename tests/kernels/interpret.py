"""Runs the Triton cases in the interpreter, which must be chosen before Triton is imported."""

import json
import math
import traceback

import torch

from autotune.kernels import KERNELS
from tests.kernels.cases import ACTIVATIONS, Case, assert_matches, results
from tests.kernels.guards import check_within_bounds
from tests.kernels.triton_cases import CASES, GUARDED


def _nchw_gradient():
    case = Case("group", activation=ACTIVATIONS[3])
    x, dy, call = case.tensors()
    found = results(KERNELS["triton"].run(x, call, case.activation), x, dy.contiguous(), call)
    assert_matches(found, case.exact(), case.dtype)


def _poison():
    for activation in ACTIVATIONS:
        x, dy, call = Case(shape=(2, 2, 3, 3)).tensors()
        x.data[0, 0, 1, 1] = math.inf
        found = results(KERNELS["triton"].run(x, call, activation), x, dy, call)
        for name in ("y", "dx"):
            assert torch.isnan(found[name][:, 0]).all() and torch.isfinite(found[name][:, 1]).all()


CHECKS = {
    **{f"case {i}": (case.check, kernel) for i, (kernel, case) in enumerate(CASES)},
    **{f"guarded {i}": (check_within_bounds, *pair) for i, pair in enumerate(GUARDED)},
    "nchw gradient": (_nchw_gradient,),
    "inf": (_poison,),
}


def _outcome(check, *arguments):
    try:
        check(*arguments)
    except Exception:
        return traceback.format_exc()
    return "passed"


if __name__ == "__main__":
    print(json.dumps({name: _outcome(*check) for name, check in CHECKS.items()}))
