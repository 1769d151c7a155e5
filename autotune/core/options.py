"""What the user asks of a tuning run, checked once."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

from autotune.advice import argument
from autotune.core.patterns import require_matches
from autotune.errors import AutotuneError
from autotune.plan import LAYOUTS, PRECISIONS, Precision, RunPrecision, canonical

# For each run precision: the autocast dtype (fp32 is off), and what a site may choose among.
_RUNS: dict[RunPrecision, tuple[Precision, tuple[Precision, ...]]] = {
    "32-true": ("fp32", ("fp32",)),
    "bf16-mixed": ("bf16", ("fp32", "bf16")),
    "16-mixed": ("fp16", ("fp32", "fp16")),
    "bf16-true": ("fp32", ("bf16",)),
    "16-true": ("fp32", ("fp16",)),
}
_SHORT_NAMES = {"32": "32-true", "16": "16-mixed", "bf16": "bf16-mixed"}  # Lightning accepts these too.
_PIN_VALUES: dict[str, Sequence[object] | None] = {
    "layout": LAYOUTS,
    "precision": PRECISIONS,
    "norm_layout": LAYOUTS,
    "norm_precision": PRECISIONS,
    "fuse": (True, False),
    "kernel": None,  # Checked against the registry, which needs torch.
    "conv_kernel": None,
}


def disabled() -> bool:
    return os.environ.get("AUTOTUNE_DISABLE", "").strip().lower() not in ("", "0", "false", "no", "off")


def run_precision(name: object) -> RunPrecision:
    full = _SHORT_NAMES.get(str(name), str(name))
    return cast(RunPrecision, _one_of(argument("precision"), full, tuple(_RUNS)))


def autocast_of(precision: RunPrecision) -> Precision:
    return _RUNS[precision][0]


@dataclass(frozen=True, kw_only=True)
class Options:
    """The arguments that `tune`, the callback and the command line share."""

    precision: Any = "32-true"
    budget: float | None = None
    precisions: Any = None
    max_memory: float | None = None
    convert_weights: bool = False
    exclude: Any = ()
    pin: Any = None
    block: Any = None
    storage: str | None = None
    inference: bool = False
    cuda_graphs: bool | None = None  # None leaves it to a loaded recipe, and is off for tuning.
    compile: bool = False

    def __post_init__(self) -> None:
        clean = {
            "precision": run_precision(self.precision),
            "precisions": None
            if self.precisions is None
            else _precisions(argument("precisions"), self.precisions),
            "exclude": _patterns(self.exclude),
            "pin": {glob: _pin(glob, fixed) for glob, fixed in _mapping("pin", self.pin).items()},
            "block": {
                glob: _precisions(argument("block", glob), names)
                for glob, names in _mapping("block", self.block).items()
            },
        }
        for name, value in clean.items():
            object.__setattr__(self, name, value)
        for name in ("convert_weights", "inference", "cuda_graphs", "compile"):
            if getattr(self, name) is not None:  # Text such as "false" must not count as true.
                _one_of(name, getattr(self, name), (True, False))
        _positive(argument("budget"), self.budget, "a finite number of seconds above 0", finite=True)
        _positive(
            argument("max_memory"),
            self.max_memory,
            "a ratio to stock's peak above 0, such as 1.1",
            finite=False,
        )

    @property
    def allowed(self) -> tuple[Precision, ...]:
        return self.precisions or _RUNS[self.precision][1]

    def require_consistent(self, names: Iterable[str], kinds: Iterable[str]) -> None:
        """Raise unless every pattern matches one of the module `names` and every pin is allowed."""
        names, kinds = list(names), list(kinds)
        require_matches("exclude", self.exclude, names, ())
        require_matches("pin", self.pin, names, ())
        require_matches("block", self.block, names, kinds)
        for glob, fixed in self.pin.items():
            for key in ("precision", "norm_precision"):
                if key in fixed and fixed[key] not in self.allowed:
                    raise AutotuneError(
                        f"{argument('pin', glob)} asks for {fixed[key]}, but this {self.precision} run "
                        f"allows only {' and '.join(self.allowed)}. Add it to {argument('precisions')}."
                    )


def _one_of(label: str, value: object, known: Sequence[object]) -> object:
    if value not in known:
        raise AutotuneError(f"{label} must be one of {', '.join(map(str, known))}; got {value!r}.")
    return value


def _positive(label: str, value: object, rule: str, *, finite: bool) -> None:
    if value is None:
        return
    if (
        isinstance(value, bool)
        or not isinstance(value, int | float)
        or not value > 0
        or (finite and math.isinf(value))
    ):
        raise AutotuneError(f"{label} must be {rule}; got {value!r}.")


def _listed(value: object) -> list[object]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _precisions(label: str, value: object) -> tuple[Precision, ...]:
    given = [_one_of(label, canonical(str(name)), PRECISIONS) for name in _listed(value)]
    if not given:
        raise AutotuneError(f"{label} must name at least one of {', '.join(PRECISIONS)}; got none.")
    return tuple(name for name in PRECISIONS if name in given)


def _patterns(value: object) -> tuple[str, ...]:
    given = [] if value is None else _listed(value)
    if not all(isinstance(glob, str) for glob in given):
        raise AutotuneError(f"exclude must be a list of globs over module names; got {value!r}.")
    return tuple(map(str, given))


def _mapping(label: str, value: object) -> dict[str, Any]:
    if value is not None and not isinstance(value, Mapping):
        raise AutotuneError(f"{label} must be a dict; got {value!r}.")
    return {str(key): item for key, item in (value or {}).items()}


def _pin(glob: str, fixed: object) -> dict[str, object]:
    clean = {}
    for key, value in _mapping(argument("pin", glob), fixed).items():
        known = _PIN_VALUES[str(_one_of(f"A key of {argument('pin', glob)}", key, tuple(_PIN_VALUES)))]
        spelled = value if isinstance(value, bool) else canonical(str(value))
        clean[key] = spelled if known is None else _one_of(argument("pin", glob, key), spelled, known)
    return clean
