"""Runs the Triton checks in the interpreter, which must be chosen before Triton is imported."""

import json
import traceback

from autotune.kernels import gpu
from tests.kernels.triton_cases import CHECKS


def _outcome(check):
    try:
        check("cpu")
    except Exception:
        return traceback.format_exc()
    return "passed"


if __name__ == "__main__":
    gpu.DEVICE_TYPES.append("cpu")
    print(json.dumps({name: _outcome(check) for name, check in CHECKS.items()}))
