"""The constants of the simulated GPU. `python -m benchmarks.simulation.fit` shows how well they fit."""

from collections.abc import Mapping

Costs = Mapping[str, float]  # Seconds for one unit of each kind of work.

_US, _TERA = 1e-6, 1e12

# What the host pays to queue work. The first four are fitted.
HOST: Costs = {
    "op": 41 * _US,
    "conv call": 57 * _US,  # On top of the op, as is the next.
    "norm call": 48 * _US,
    "view": 10 * _US,  # Also an allocation.
    "triton launch": 12 * _US,
    "function": 30 * _US,  # One direction of an autograd.Function.
    "python": 2.5 * _US,  # One call of a function of the package.
    "graph launch": 20 * _US,
    "host byte": 1 / 12e9,  # Copies to the host, and fp64 work there.
    "host flop": 1 / 50e9,
    "solver": 0.1,
    "trial": 0.03,  # Optuna proposes a trial.
}

# What the device pays. All but the last three are fitted.
DEVICE: Costs = {
    "flop": 1 / (790 * _TERA),  # In 16 bits. TF32 counts twice.
    "3d flop": 1 / (330 * _TERA),
    "conv byte": 1 / (3.9 * _TERA),
    "depthwise byte": 1 / (0.68 * _TERA),
    "cudnn transpose byte": 1 / (1.9 * _TERA),  # cuDNN computes in NHWC, whatever it is given.
    "nhwc norm byte": 1 / (1.2 * _TERA),
    "batch norm element": 1.4e-9,  # In NCHW one multiprocessor reduces each channel or group by itself.
    "group norm element": 0.86e-9,
    "spatial byte": 1 / (0.68 * _TERA),
    "byte": 1 / (3.9 * _TERA),
    "strided byte": 1 / (3 * _TERA),
    "transposed byte": 1 / (0.65 * _TERA),
    "kernel": 2 * _US,
    "triton byte": 1 / (3 * _TERA),
    "double flop": 1 / (30 * _TERA),
}

# What the host pays once for each distinct convolution, forward and backward apart, or Triton program.
FIRST_USE: Costs = {"search": 0.15, "heuristic": 0.012, "nhwc depthwise": 0.45, "compilation": 0.4}

H200: Costs = {**HOST, **DEVICE, **FIRST_USE}

# The costs that are varied together, to show that the tuner does not depend on them.
GROUPS = {
    "host": tuple(HOST),
    "convolutions": ("flop", "3d flop", "double flop", "conv byte", "depthwise byte"),
    "stock norms": ("nhwc norm byte", "batch norm element", "group norm element"),
    "copies": ("cudnn transpose byte", "transposed byte"),
    "other ops": ("spatial byte", "byte", "strided byte", "kernel"),
    "triton": ("triton byte",),
    "first uses": ("search", "heuristic", "nhwc depthwise"),
    "compilation": ("compilation",),
}


def varied(group: str, factor: float) -> Costs:
    return {name: seconds * factor if name in GROUPS[group] else seconds for name, seconds in H200.items()}
