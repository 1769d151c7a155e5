"""Bring the result of a spawned or forked `fit` back to the process that started it."""

import uuid
import weakref
from typing import Any

from autotune.callback.run import Result

_waiting: weakref.WeakValueDictionary[str, "Mailbox"] = weakref.WeakValueDictionary()


class Mailbox:
    """Holds a result. Its copy in a worker can fill the original."""

    def __init__(self) -> None:
        self.result: Result | None = None
        self._address = uuid.uuid4().hex
        _waiting[self._address] = self

    def __getstate__(self) -> dict[str, Any]:
        _waiting[self._address] = self  # Of several deep copies, the one that is sent gets the answer.
        return vars(self)

    def send_home(self, trainer: Any) -> None:
        """No callback hook runs in the starting process, so the result travels with Lightning's own."""
        launcher = trainer.strategy.launcher
        if collect := getattr(launcher, "get_extra_results", None):
            letter = _Letter(self._address, self.result)
            launcher.get_extra_results = lambda trainer: {**collect(trainer), "autotune": letter}


class _Letter:
    """Delivers itself when it is unpickled."""

    def __init__(self, address: str, result: Result | None) -> None:
        self._contents = address, result

    def __reduce__(self) -> tuple[Any, ...]:
        return _deliver, self._contents


def _deliver(address: str, result: Result | None) -> None:
    if mailbox := _waiting.get(address):
        mailbox.result = result
