"""Notice when a norm's running statistics are ruined."""

import torch
from torch import nn

from autotune.errors import warn
from autotune.torch_utils.modules import named_modules

_CHECK_EVERY = 200  # Steps between looks at the statistics. Each look waits for the device once.


class StatisticsCheck:
    """One infinite activation ruins a running variance for good, even if the scaler skips that step."""

    def __init__(self, model: nn.Module) -> None:
        self._norms = {
            name: module for name, module in named_modules(model).items() if "running_var" in module._buffers
        }
        self._steps = 0

    def step(self) -> None:
        self._steps += 1
        if self._steps % _CHECK_EVERY == 0:
            self.check()

    def check(self) -> None:
        healthy = {}
        for name, norm in self._norms.items():
            mean, variance = getattr(norm, "running_mean", None), getattr(norm, "running_var", None)
            if mean is not None and variance is not None and not nn.parameter.is_lazy(variance):
                healthy[name] = (mean.isfinite() & variance.isfinite()).all()
        if not healthy:
            return
        place = next(iter(healthy.values())).device
        finite = torch.stack([value.to(place) for value in healthy.values()]).tolist()
        if broken := [name for name, good in zip(healthy, finite, strict=True) if not good]:
            self._norms = {name: norm for name, norm in self._norms.items() if name not in broken}
            more = f" and {len(broken) - 3} later layers" if len(broken) > 3 else ""
            warn(
                f"The running statistics of {', '.join(broken[:3])}{more} are no longer finite, and will not "
                "recover. Evaluation will be wrong until you call `reset_running_stats()` on them or go "
                "back to an earlier checkpoint."
            )
