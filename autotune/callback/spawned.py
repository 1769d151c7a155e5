"""Bring the results of a spawned or forked run back to the process that started it."""

import uuid
import weakref
from typing import Any

from autotune.training.settings import Result

_waiting: weakref.WeakValueDictionary[str, "Mailbox"] = weakref.WeakValueDictionary()


class Mailbox:
    """Holds the results. Its copy in a worker can fill the original."""

    def __init__(self) -> None:
        self.results: dict[str, Result] = {}
        self._address = uuid.uuid4().hex
        _waiting[self._address] = self

    def __getstate__(self) -> dict[str, Any]:
        _waiting[self._address] = self  # Of several deep copies, the one that is sent gets the answer.
        return vars(self)

    def send_home(self, trainer: Any) -> None:
        """No callback hook runs in the starting process, so the results travel with Lightning's own."""
        launcher = trainer.strategy.launcher
        if collect := getattr(launcher, "get_extra_results", None):
            letter = _Letter(self._address, self.results)
            launcher.get_extra_results = lambda trainer: {**collect(trainer), "autotune": letter}


class _Letter:
    """Delivers itself when it is unpickled."""

    def __init__(self, address: str, results: dict[str, Result]) -> None:
        self._contents = address, results

    def __reduce__(self) -> tuple[Any, ...]:
        return _deliver, self._contents


def _deliver(address: str, results: dict[str, Result]) -> None:
    if mailbox := _waiting.get(address):
        mailbox.results = results
