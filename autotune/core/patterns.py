"""Match the globs and the names of kinds that options hold against a model's modules."""

import difflib
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase

from autotune.errors import AutotuneError
from autotune.plan import Precision


def kind_title(kind: str) -> str:
    """What people call a kind of layer: `frozen_batch` is a FrozenBatchNorm."""
    if kind == "conv":
        return "Convolution"
    return "".join(word.upper() if word == "rms" else word.title() for word in kind.split("_")) + "Norm"


def matches(glob: str, name: str) -> bool:
    """Whether `glob` matches the module `name` or a module that contains it."""
    return name == glob or fnmatchcase(name, glob) or fnmatchcase(name, f"{glob}.*")


def blocked_precisions(
    block: Mapping[str, Sequence[Precision]], names: Sequence[str], kind: str | None
) -> set[Precision]:
    """The precisions that `block` forbids for a layer of `kind` that goes by any of `names`."""
    return {
        precision
        for glob, precisions in block.items()
        if (kind and glob == kind_title(kind)) or any(matches(glob, name) for name in names)
        for precision in precisions
    }


def require_matches(option: str, patterns: Iterable[str], names: Iterable[str], kinds: Iterable[str]) -> None:
    """Raise for a pattern that matches none of the module `names` and is the title of none of `kinds`."""
    names, kinds = list(names), set(map(kind_title, kinds))
    for glob in patterns:
        if glob in kinds or any(matches(glob, name) for name in names):
            continue
        inner = [name for name in names if fnmatchcase(name, f"*.{glob}")]
        close = inner[:1] or difflib.get_close_matches(glob, names, n=1)
        hint = f" The nearest name is {close[0]!r}." if close else ""
        raise AutotuneError(f"The {option} pattern {glob!r} matches no module of this model.{hint}")
