"""An Optuna study over whole steps.

Blind sampling is hopeless among 4^60 plans, so a trial does not name each layer's choice. It names a plan to
start from, and which of a few doubtful changes to make to it. First every start is tried, then each change on
top of the best plan so far. After that Optuna's sampler looks for better combinations.
"""

import contextlib
import logging
import math
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from typing import Any

import optuna
from optuna.trial import TrialState
from pydantic import TypeAdapter
from sqlalchemy.exc import SQLAlchemyError

from autotune.core import policy
from autotune.core.budget import Stage
from autotune.core.timing import Candidate, TimingHistory
from autotune.errors import AutotuneError, cause
from autotune.plan import Plan
from autotune.search.changes import Change

FIRST_STEP_SLACK = 0.25  # A first step also builds caches, so it gets this much extra time.
HOPELESS_TRIAL = 1.15  # A trial that is this much slower than the best at first is pruned.
PATIENCE = 6  # The study ends after this many sampled trials in a row that find nothing better.
FINALISTS = 2  # The fastest trial may be merely the luckiest, so this many meet the plan in hand again.

IN_HAND = "plan in hand"
# A stored study must keep its categories, so this lists every start that any run may have.
STARTS = (IN_HAND, "solver", "fused kernels", "stock kernels", "other autocast")
PLAN = TypeAdapter(Plan)

log = logging.getLogger(__name__)


class Search:
    """Looks for a plan that is faster than `reference`, the candidate in hand.

    `complete` gives a trial's plan its final form, or None if it must not be tried.
    """

    def __init__(
        self,
        history: TimingHistory,
        reference: Candidate,
        starts: Mapping[str, Plan],
        changes: Sequence[Change],
        complete: Callable[[Plan], Plan | None],
    ) -> None:
        self.finished = False  # It ended because nothing was left to try, not for lack of time.
        self.failure: str | None = None  # It ended because the storage failed.
        self._history, self._reference = history, reference
        self._starts, self._changes, self._complete = starts, changes, complete
        # Each plan's time, as a multiple of the reference's.
        self._ratios: dict[object, float] = {starts[IN_HAND].key: 1.0}
        self._timed: list[Candidate] = []

    def run(self, study: optuna.Study, stage: Stage) -> list[Candidate]:
        """Gives the finalists: the plans that measured fastest, if they were faster than the reference."""
        try:
            self._resume(study)
            self._try_plans(study, stage)
        except (optuna.exceptions.StorageInternalError, SQLAlchemyError) as error:
            self.failure = f"The search ended early, because the Optuna storage failed: {cause(error)}"
        ranked = sorted(self._timed, key=lambda candidate: self._ratios[candidate.key])
        return [candidate for candidate in ranked[:FINALISTS] if self._ratios[candidate.key] < 1]

    def _try_plans(self, study: optuna.Study, stage: Stage) -> None:
        best: dict[str, Any] = {"start": IN_HAND} | {change.name: False for change in self._changes}
        moves: list[dict[str, Any]] = [{"start": name} for name in self._starts]
        moves += [{change.name: True} for change in self._changes]
        sampler, lowest, stale = study.sampler, 1.0, 0
        with _quiet():
            while stale < PATIENCE:
                if not stage.allows(3 * self._history.sample_seconds(self._reference)):
                    break
                # Enqueued trials would be shared with any other job on the same storage, but this is not.
                fixed = best | moves.pop(0) if moves else {}
                study.sampler = optuna.samplers.PartialFixedSampler(fixed, sampler)
                params, ratio = self._trial(study, stage)
                stale += not fixed
                if ratio * policy.PROVEN_GAIN < lowest:
                    best, lowest, stale = params, ratio, 0
        self.finished = stale >= PATIENCE

    def _resume(self, study: optuna.Study) -> None:
        """Take over the results of earlier runs. Unfinished trials are left alone: their job may be alive."""
        for trial in study.get_trials(deepcopy=False, states=[TrialState.COMPLETE]):
            plan = self._complete(
                PLAN.validate_python({"choices": trial.user_attrs.get("plan", {})} | trial.user_attrs)
            )
            if plan and plan.key not in self._ratios:
                self._ratios[plan.key] = trial.values[0] / 1000 / self._history.seconds(self._reference)
                self._timed.append(Candidate(f"trial {trial.number}", plan))

    def _trial(self, study: optuna.Study, stage: Stage) -> tuple[dict[str, Any], float]:
        trial, ratio = study.ask(), math.inf
        try:
            start = self._starts.get(trial.suggest_categorical("start", STARTS))
            taken = [
                change for change in self._changes if trial.suggest_categorical(change.name, (False, True))
            ]
            if start and (plan := self._complete(reduce(lambda p, c: c.applied_to(p), taken, start))):
                for key, value in PLAN.dump_python(plan, mode="json").items():
                    trial.set_user_attr("plan" if key == "choices" else key, value)
                if plan.key not in self._ratios:
                    self._ratios[plan.key] = self._time(Candidate(f"trial {trial.number}", plan), stage)
                    parts = "; ".join([trial.params["start"], *(change.name for change in taken)])
                    log.debug("trial %d (%s): %.3f", trial.number, parts, self._ratios[plan.key])
                ratio = self._ratios[plan.key]
        finally:
            if math.isfinite(ratio):
                study.tell(trial, 1000 * ratio * self._history.seconds(self._reference))
            else:
                study.tell(trial, state=TrialState.PRUNED)
        return trial.params, ratio

    def _time(self, candidate: Candidate, stage: Stage) -> float:
        """The reference is timed between the candidate's two samples, which cancels the machine's drift."""
        history, limit = self._history, stage.left
        if not history.timer.queues_work:  # A GPU's first step is mostly first uses, and says nothing.
            limit = min(limit, policy.ABORT_STEP_RATIO * history.fastest_warm_up + FIRST_STEP_SLACK)
        if not history.warm_up(candidate, limit).completed:
            return math.inf
        first, reference = history.sample(candidate), history.sample(self._reference)
        if first / reference > HOPELESS_TRIAL * min(self._ratios.values()):
            return first / reference
        self._timed.append(candidate)
        return math.sqrt(first * history.sample(candidate)) / reference


def open_study(storage: str | None, name: str) -> optuna.Study:
    """Two jobs that create one database at the same moment can collide, so a failure gets more tries."""
    for pause in (0.0, 0.2, 0.5):
        time.sleep(pause)
        try:
            with _quiet():
                sampler = optuna.samplers.TPESampler(seed=0, n_startup_trials=0)
                return optuna.create_study(
                    storage=storage, study_name=name, load_if_exists=True, sampler=sampler
                )
        except Exception as error:
            failure = error
    raise AutotuneError(f"Cannot open the Optuna storage: {cause(failure)}") from failure


@contextlib.contextmanager
def _quiet() -> Iterator[None]:
    level = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(logging.WARNING)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
            yield
    finally:
        optuna.logging.set_verbosity(level)
