"""Python runs this file at start-up in every process under `autotune launch`, which puts it on the path.

It only waits for PyTorch's optimizers to be imported, and then for one of them to step. A process that trains
nothing never imports autotune.
"""

import functools
import importlib
import importlib.util
import json
import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_REQUEST = os.environ.get("AUTOTUNE_LAUNCH")


class _WaitForOptimizers:
    """An import hook that leaves the finding and loading to the others."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name != "torch.optim.optimizer":
            return None
        sys.meta_path.remove(self)
        spec: Any = importlib.util.find_spec(name)
        execute = spec.loader.exec_module

        def execute_and_watch(module: ModuleType) -> None:
            execute(module)
            module.register_optimizer_step_post_hook(_after_update)

        spec.loader.exec_module = execute_and_watch
        return spec


def _after_update(optimizer: Any, args: Any, kwargs: Any) -> None:
    import torch

    if not torch.compiler.is_compiling() and (launcher := _launcher()):
        launcher.after_update(optimizer)


@functools.cache
def _launcher() -> Any:
    try:
        from autotune.imports import imported

        return imported("autotune.loop.launched").Launcher(**json.loads(str(_REQUEST)))
    except Exception as error:  # Such as in another environment, which lacks the package.
        print(f"autotune: {sys.executable} runs as it is, since autotune failed: {error!r}", file=sys.stderr)
        return None


def _run_the_shadowed_sitecustomize() -> None:
    here = os.path.dirname(__file__)
    sys.path[:] = [folder for folder in sys.path if folder != here]
    this = sys.modules.pop(__name__)
    try:
        importlib.import_module(__name__)
    except ModuleNotFoundError as error:
        if error.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, this)


if _REQUEST:
    sys.meta_path.insert(0, _WaitForOptimizers())
_run_the_shadowed_sitecustomize()
