"""One decision for all ranks, with no shared disk and no collective left waiting."""

import time
import uuid
from collections.abc import Callable
from typing import Any, TypeVar

import torch.distributed as dist

from autotune.errors import AutotuneError, cause

T = TypeVar("T")
_POLL_SECONDS = 0.05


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
