"""Finds the function that a MODEL argument names."""

import functools
import importlib
import importlib.util
import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import torch

from autotune.errors import AutotuneError, cause
from autotune.recipe.messages import did_you_mean

_FORMS = "package.module:factory, path/to/file.py:factory, timm:NAME or torchvision:NAME"


def find_factory(spec: str) -> Callable[..., Any]:
    """What builds the model that `spec` names."""
    library, _, name = spec.partition(":")
    if library in ("timm", "torchvision") and name:
        return _from_library(library, name)
    home, _, name = spec.rpartition(":")
    if not home or not name:
        raise AutotuneError(f"MODEL must be {_FORMS}; got {spec!r}")
    is_file = home.endswith(".py") or "/" in home or os.sep in home
    found: Any = _import_file(Path(home).expanduser()) if is_file else _import_module(home)
    for part in name.split("."):
        if not hasattr(found, part):
            raise AutotuneError(f"{home} has no factory {name!r}{_hint(part, dir(found))}")
        found = getattr(found, part)
    if isinstance(found, torch.nn.Module):
        return lambda: found
    if not callable(found):
        raise AutotuneError(
            f"{spec} must be a function or class that builds a model, got {type(found).__name__}"
        )
    return found


def _hint(name: str, options: list[str]) -> str:
    return f"; {guess}" if (guess := did_you_mean(name, options)) else ""


def _from_library(library: str, name: str) -> Callable[..., Any]:
    if importlib.util.find_spec(library) is None:
        raise AutotuneError(f"{library}:{name} needs {library}: pip install {library}")
    module = _import(library)
    if library == "timm":
        names, build = module.list_models(), module.create_model
        known = module.is_model(name) or ":" in name  # timm has sources of its own, such as hf-hub:NAME.
    else:
        names, build = module.models.list_models(), module.models.get_model
        known = name.lower() in names
    if not known:
        raise AutotuneError(f"{library} has no model {name!r}{_hint(name, names)}")
    return functools.partial(build, name)


def _import_module(name: str) -> ModuleType:
    _search_first(Path.cwd())  # As `python -m` does.
    return _import(name)


def _import(name: str) -> ModuleType:
    try:
        with torch.device("cpu"):  # A library's constants must be real, also while building on `meta`.
            return importlib.import_module(name)
    except (Exception, SystemExit) as error:
        raise AutotuneError(f"cannot import {name}: {cause(error)}") from error


def _import_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise AutotuneError(f"the model file {path} does not exist")
    file = path.resolve()
    packages = []
    for folder in file.parents:
        if not (folder / "__init__.py").is_file():
            break
        packages.append(folder)
    _search_first(Path.cwd())
    _search_first(packages[-1].parent if packages else file.parent)
    # Under its real name where that is free, so that relative imports and data loader workers find it.
    name = ".".join([*(folder.name for folder in reversed(packages)), file.stem])
    if "." not in file.stem and _origin(name) == file:
        return _import(name)
    name = f"_autotune_model_{file.stem.replace('.', '_')}"
    spec = importlib.util.spec_from_file_location(name, file)
    if spec is None or spec.loader is None:
        raise AutotuneError(f"the model file {path} must be a Python file, ending in .py")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        with torch.device("cpu"):
            spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise AutotuneError(f"cannot import {path}: {cause(error)}") from error
    return module


def _origin(name: str) -> Path | None:
    """The file that importing `name` would run."""
    try:
        spec = importlib.util.find_spec(name)
    except Exception:  # A parent package is broken, or is another one of that name.
        return None
    return Path(spec.origin).resolve() if spec and spec.origin else None


def _search_first(folder: Path) -> None:
    if sys.path[:1] != [str(folder)]:
        sys.path.insert(0, str(folder))
    importlib.invalidate_caches()
