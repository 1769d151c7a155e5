"""One decision for all ranks, with no shared disk and no collective left waiting."""

import os
import time
import uuid
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any, TypeVar

import torch.distributed as dist

from autotune.errors import AutotuneError, cause

T = TypeVar("T")
_POLL_SECONDS = 0.05
_COMPILING = timedelta(minutes=30)  # Far more than any recipe's kernels take to compile.
_COLD_STEPS = 10  # By then, networks that do not run in every step have compiled their kernels too.
_TRITON_CACHE = "TRITON_CACHE_DIR"


def on_first_rank(trainer: Any, work: Callable[[], T]) -> T:
    """Run `work` on rank 0 and give all ranks its result, or its failure.

    The others wait on the process group's key-value store. Inside a collective, the group's timeout would
    limit how long the work may take.
    """
    if trainer.world_size == 1:
        return work()
    key = trainer.strategy.broadcast(f"autotune/{uuid.uuid4()}")
    store = dist.distributed_c10d._get_default_store()
    if not trainer.is_global_zero:
        while not store.check([key]):
            time.sleep(_POLL_SECONDS)
        result, failure = trainer.strategy.broadcast(None)
        if failure is not None:
            raise AutotuneError(f"On rank 0: {failure}")
        return result
    outcome: tuple[Any, str | None] = (None, None)
    try:
        outcome = (work(), None)
    except BaseException as error:
        outcome = (None, cause(error))
        raise
    finally:
        store.set(key, "done")
        trainer.strategy.broadcast(outcome)
    return outcome[0]


def on_every_rank(trainer: Any, work: Callable[[], object]) -> None:
    """Run `work` everywhere. If it fails anywhere, every rank raises."""
    if trainer.world_size == 1:
        work()
        return
    failure = None
    try:
        work()
    except Exception as error:
        failure = f"On rank {trainer.global_rank}: {cause(error)}"
    failures: list[str | None] = [None] * trainer.world_size
    dist.all_gather_object(failures, failure)
    if first := next(filter(None, failures), None):
        raise AutotuneError(first)


class ColdStart:
    """Lets ranks compile a recipe's kernels in their first steps, without a race or a timeout.

    Each rank but the first gets a Triton cache of its own, because on a network file system one process can
    replace a cached file while another reads it. And a rank whose kernels are ready, as rank 0's are after
    tuning, waits for the others inside a collective, so the group's timeout is longer for some steps.
    """

    def __init__(self, trainer: Any) -> None:
        self._trainer = trainer
        self._steps_left = 0
        self._timeout: timedelta | None = None  # The user's, while ours is in force.
        self._cache: dict[str, str | None] = {}  # The user's setting, while ours is in force.

    def begin(self) -> None:
        if self._trainer.world_size == 1:
            return
        self._steps_left = _COLD_STEPS
        self._restore_timeout()
        if any(name in dist.get_backend() for name in ("nccl", "gloo")):  # Only these can change a timeout.
            self._timeout = timeout = self._backend().options._timeout
            self._backend()._set_default_timeout(timeout + _COMPILING)
        if not self._trainer.is_global_zero and not self._cache:
            self._cache[_TRITON_CACHE] = given = os.environ.get(_TRITON_CACHE)
            shared = given or Path(os.environ.get("TRITON_HOME", Path.home()), ".triton", "cache")
            os.environ[_TRITON_CACHE] = str(Path(shared, f"rank-{self._trainer.global_rank}"))

    def step(self) -> None:
        self._steps_left -= 1
        if self._steps_left == 0:
            self._restore_timeout()

    def close(self) -> None:
        self._restore_timeout()
        for name, given in self._cache.items():
            os.environ.pop(name, None)
            os.environ.update({name: given} if given else {})
        self._cache.clear()

    def _restore_timeout(self) -> None:
        users, self._timeout = self._timeout, None
        # A timeout that the user has set in the meantime stands.
        if (
            users is not None
            and dist.is_initialized()
            and self._backend().options._timeout == users + _COMPILING
        ):
            self._backend()._set_default_timeout(users)

    def _backend(self) -> Any:
        return dist.distributed_c10d._get_default_group()._get_backend(self._trainer.strategy.root_device)
