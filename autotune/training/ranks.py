"""One decision for all ranks, with no shared disk and no collective left waiting."""

import contextlib
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar

import torch
import torch.distributed as dist

from autotune.errors import AutotuneError, Interrupted, cause
from autotune.torch_utils import private

T = TypeVar("T")
_POLL_SECONDS = 0.05
_COMPILING = timedelta(minutes=30)  # Far more than any recipe's kernels take to compile.
_COLD_STEPS = 10  # By then, networks that do not run in every step have compiled their kernels too.


@dataclass(frozen=True)
class Ranks:
    """The processes that train one model together. Each calls the same methods in the same order."""

    group: Any = None  # Their process group. None stands for a process that trains alone.
    device: torch.device | None = None  # This rank's.

    @property
    def size(self) -> int:
        return 1 if self.group is None else self.group.size()

    @property
    def is_first(self) -> bool:
        return self.group is None or self.group.rank() == 0

    def on_first(self, work: Callable[[], T], *, long: bool = True) -> T:
        """Run `work` on rank 0 and give all ranks its result, its failure or its interruption.

        For `long` work the others wait on the key-value store. Inside a collective, the group's timeout
        would limit how long the work may take.
        """
        if self.size == 1:
            return work()
        key = self._broadcast(f"autotune/{uuid.uuid4()}") if long else None
        store = private.default_store()
        if not self.is_first:
            while key and not store.check([key]):
                time.sleep(_POLL_SECONDS)
            result, failure = self._broadcast(None)
            if failure is not None:
                raise failure
            return result
        outcome: tuple[Any, BaseException | None] = (None, Interrupted())
        try:
            outcome = (work(), None)
        except Exception as error:
            outcome = (None, AutotuneError(f"On rank 0: {cause(error)}"))
            raise
        finally:
            if key:
                store.set(key, "done")
            self._broadcast(outcome)
        return outcome[0]

    def on_every(self, work: Callable[[], object]) -> None:
        """Run `work` everywhere. If it fails anywhere, every rank raises."""
        if self.size == 1:
            work()
            return
        failure = None
        try:
            work()
        except Exception as error:
            failure = f"On rank {self.group.rank()}: {cause(error)}"
        failures: list[str | None] = [None] * self.size
        with self._on_own_device():
            dist.all_gather_object(failures, failure, self.group)
        if first := next(filter(None, failures), None):
            raise AutotuneError(first)

    def _broadcast(self, value: Any) -> Any:
        values = [value]
        with self._on_own_device():
            dist.broadcast_object_list(values, group=self.group, group_src=0)
        return values[0]

    def _on_own_device(self) -> contextlib.AbstractContextManager[object]:
        """NCCL sends objects through the current GPU, which not every program sets."""
        on_gpu = self.device is not None and self.device.type == "cuda"
        return torch.cuda.device(self.device) if on_gpu else contextlib.nullcontext()


class ColdStart:
    """Lets ranks compile a recipe's kernels in their first steps without a timeout.

    A rank whose kernels are ready, as rank 0's are after tuning, waits for the others inside a collective.
    So the group's timeout is longer for some steps.
    """

    def __init__(self, ranks: Ranks) -> None:
        self._ranks = ranks
        self._steps_left = 0
        self._timeout: timedelta | None = None  # The user's, while ours is in force.

    def begin(self) -> None:
        if self._ranks.size == 1:
            return
        self._steps_left = _COLD_STEPS
        self.close()
        backend = dist.get_backend(self._ranks.group)
        if any(name in backend for name in ("nccl", "gloo")):  # Only these can change a timeout.
            self._timeout = timeout = private.group_timeout(self._ranks.group, self._ranks.device)
            private.set_group_timeout(self._ranks.group, self._ranks.device, timeout + _COMPILING)

    def step(self) -> None:
        self._steps_left -= 1
        if self._steps_left == 0:
            self.close()

    def close(self) -> None:
        users, self._timeout = self._timeout, None
        # A timeout that the user has set in the meantime stands.
        if (
            users is not None
            and dist.is_initialized()
            and private.group_timeout(self._ranks.group, self._ranks.device) == users + _COMPILING
        ):
            private.set_group_timeout(self._ranks.group, self._ranks.device, users)
