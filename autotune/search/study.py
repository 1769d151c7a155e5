"""An Optuna study over whole steps.

Blind sampling is hopeless among 4^60 plans, so a trial does not name a plan directly. It names a starting
point, how much conversions really cost, and which doubtful decisions to overrule. The solver then fits
the rest of the network around that.
"""

import contextlib
import logging
import math
import statistics
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import optuna
from optuna.trial import TrialState

from autotune.core.budget import Stage
from autotune.core.timing import TOO_LARGE, Candidate, TimingHistory
from autotune.errors import AutotuneError, cause
from autotune.plan import LAYOUTS, PRECISIONS, Choice, Plan, Precision
from autotune.search.correction import fit_weights
from autotune.search.cost_model import CONVERSIONS, CostModel
from autotune.search.decisions import Decision, uncertain_decisions
from autotune.search.solver import greedy, solve

SOLVER, CORRECTED, GREEDY = "solver", "corrected solver", "greedy"
# A stored study must keep its categories, so these list every seed that any run may have.
_UNIFORMS = tuple(f"uniform {layout} {precision}" for layout in LAYOUTS for precision in PRECISIONS)
_SAMPLES = 3  # Of a trial that is not pruned.
# Inside a step a conversion meets cold caches and fresh pages, so it starts at twice its time alone. That
# also keeps the solver from chasing the noise in the layers' timings.
_USUAL_WEIGHT = 2.0
_CONVERSION_WEIGHTS = (0.5, 1.0, _USUAL_WEIGHT, 4.0, 16.0)
# Under a memory limit: how much dearer to make fp32 layers, which store twice the bytes.
_PENALTY, _FP32_PENALTIES = "fp32 penalty", (1.0, 1.3, 2.0, 8.0)
_CORRECT_EVERY = 5  # Trials.
_PATIENCE = 12  # Trials in a row that propose nothing new, or nothing better, before the search ends early.
_MOST_TRIALS = 120
_MODEL_ERROR = 0.04  # How far the model is expected to misjudge one plan against another.
_FEWEST_PRIOR_ROUNDS, _MOST_PRIOR_ROUNDS = 2.0, 6.0
_NEAR = 1.3  # A plan further behind the best is not worth a place among the finalists.
_SEED = 0


class Search:
    """`seeds` are plans to start from, by name. `settings` are the values that `Plan.other_ops` may take."""

    def __init__(
        self,
        problem: CostModel,
        history: TimingHistory,
        seeds: Mapping[str, Plan],
        settings: Sequence[Precision | None] = (None,),
        *,
        storage: str | None = None,
        name: str | None = None,
    ) -> None:
        self.trials = 0
        self._problem, self._history, self._settings = problem, history, settings
        self._storage, self._name = storage, name
        self._solved: dict[object, Plan] = {}
        self._weights: dict[str, float] = {}
        self._timed: dict[object, tuple[Candidate, float]] = {}
        self._pruned: list[tuple[Plan, float]] = []
        self._controls: list[float] = []  # The solver's plan, timed now and then.
        self._next_correction = _CORRECT_EVERY
        self._seeds = {**seeds, GREEDY: greedy(problem)}
        self.proposal = self._solve((), settings[0])
        self._decisions = uncertain_decisions(problem, self.proposal)

    @property
    def noise(self) -> float:
        """By what share trials scatter. Their own samples are back to back, and miss the machine's drift."""
        drift = statistics.stdev(map(math.log, self._controls)) if len(self._controls) > 1 else 0.0
        return max(self._history.noise, drift)

    @property
    def prior_rounds(self) -> float:
        """As how many rounds of timing the expectation of a finalist counts."""
        return min(max((self.noise / _MODEL_ERROR) ** 2, _FEWEST_PRIOR_ROUNDS), _MOST_PRIOR_ROUNDS)

    def finalists(self, count: int) -> dict[Candidate, float]:
        """The most promising plans, with the seconds expected of each.

        Among a dozen similar plans on a noisy machine the fastest trial is merely the luckiest. So each time
        is drawn towards the cost model's, the further the noisier the samples were.
        """
        gaps = defaultdict(list)  # What the model leaves out, which depends on the autocast setting.
        timed = [(c, c.plan, seconds) for c, seconds in self._timed.values() if c.plan]
        for _, plan, seconds in timed:
            gaps[plan.other_ops].append(seconds - self._problem.seconds(plan))
        trust = _MODEL_ERROR**2 / (_MODEL_ERROR**2 + self.noise**2)
        expected = {}
        for candidate, plan, seconds in timed:
            modelled = self._problem.seconds(plan) + statistics.median(gaps[plan.other_ops])
            expected[candidate] = trust * seconds + (1 - trust) * max(modelled, seconds / 2)
        ranked = sorted(expected, key=expected.__getitem__)
        # The luckiest trial must beat the solver's plan and the best uniform one head to head.
        near = [candidate for candidate in ranked if expected[candidate] < _NEAR * expected[ranked[0]]]
        uniforms = [plan for name, plan in self._seeds.items() if name != GREEDY]
        uniform = [candidate for candidate in near if candidate.plan in uniforms][:1]
        solved = [candidate for candidate in near if candidate.plan == self.proposal]
        chosen = list(dict.fromkeys([*ranked[:1], *solved, *uniform, *ranked]))[:count]
        return {candidate: expected[candidate] for candidate in chosen}

    def run(self, stage: Stage) -> None:
        with _quiet():
            study = self._open()
            stale = 0
            while stale < _PATIENCE and len(study.get_trials(deepcopy=False)) < _MOST_TRIALS:
                best = min((seconds for _, seconds in self._timed.values()), default=math.inf)
                step = min(best, self._history.best_first_step)
                if not stage.allows(
                    0.0 if step == math.inf else 2.5 * self._history.bench.sample_seconds(step)
                ):
                    break
                waiting = study.get_trials(deepcopy=False, states=[TrialState.WAITING])
                stale = 0 if self._trial(study, stage) < best or waiting else stale + 1

    def _open(self) -> optuna.Study:
        try:
            study = optuna.create_study(
                storage=self._storage,
                study_name=self._name,
                load_if_exists=True,
                direction="minimize",
                sampler=optuna.samplers.TPESampler(seed=_SEED, n_startup_trials=0),
                pruner=optuna.pruners.PercentilePruner(35, n_startup_trials=2),
            )
        except Exception as error:
            raise AutotuneError(f"Cannot open the Optuna storage: {cause(error)}") from error
        for trial in study.get_trials(deepcopy=False):
            if trial.state == TrialState.RUNNING:  # Its process was interrupted.
                study.tell(trial.number, state=TrialState.FAIL)
            elif trial.state == TrialState.COMPLETE and (plan := self._stored_plan(trial.user_attrs)):
                self._timed[plan.key] = Candidate(f"trial {trial.number}", plan), trial.values[0] / 1000
        for setting in self._settings:
            self._enqueue(study, SOLVER, setting)
        # The table's favourites first, in case time runs out.
        for name in sorted(self._seeds, key=lambda name: self._problem.seconds(self._seeds[name])):
            if self._problem.seconds(self._seeds[name]) < 2 * self._problem.seconds(self.proposal):
                self._enqueue(study, name, self._settings[0])
        return study

    def _enqueue(
        self,
        study: optuna.Study,
        start: str,
        setting: Precision | None,
        penalty: float = 1.0,
        *,
        again: bool = False,
    ) -> None:
        params: dict[str, Any] = {
            "start": start,
            "other ops": setting or "stock",
            CONVERSIONS: _USUAL_WEIGHT,
            _PENALTY: penalty,
        }
        study.enqueue_trial(
            params | {decision.name: False for decision in self._decisions}, skip_if_exists=not again
        )

    def _trial(self, study: optuna.Study, stage: Stage) -> float:
        """Run one trial. Gives its seconds a step, or infinity if it timed nothing new to the end."""
        trial = study.ask()
        plan = self._suggest(trial)
        if known := self._timed.get(plan.key):
            study.tell(trial, 1000 * known[1])
            return math.inf
        candidate = Candidate(f"trial {trial.number}", plan)
        if (
            plan.key in self._history.samples
            or not self._history.warm_up(candidate, self._history.cliff_limit(stage)).completed
        ):
            study.tell(trial, state=TrialState.PRUNED)
            if self._history.warm_ups[plan.key].failure == TOO_LARGE:
                for penalty in _FP32_PENALTIES[1:]:
                    self._enqueue(study, SOLVER, None, penalty)
            return math.inf
        self.trials += 1
        samples: list[float] = []
        while len(samples) < _SAMPLES:
            samples += self._history.sample(candidate, 1, settle=not samples and self._is_cheap(candidate))
            trial.report(1000 * min(samples), len(samples))
            if len(samples) < _SAMPLES and trial.should_prune():
                study.tell(trial, state=TrialState.PRUNED)
                self._pruned.append((plan, min(samples)))
                return math.inf
            if not stage.allows(self._history.bench.sample_seconds(samples[-1])):
                break
        seconds = statistics.median(samples)
        trial.set_user_attr("plan", {name: list(choice) for name, choice in plan.choices.items()})
        trial.set_user_attr("other_ops", plan.other_ops)
        study.tell(trial, 1000 * seconds)
        self._timed[plan.key] = candidate, seconds
        return seconds

    def _is_cheap(self, candidate: Candidate) -> bool:
        """The rehearsal has settled the caches. A short step needs one more, to size its samples."""
        seconds = self._history.seconds(candidate)
        return self._history.bench.sample_seconds(seconds / 4) > seconds / 2

    def _suggest(self, trial: optuna.Trial) -> Plan:
        if self.trials >= self._next_correction:
            self._correct(trial.study)
        start = trial.suggest_categorical("start", [SOLVER, CORRECTED, GREEDY, *_UNIFORMS])
        named = trial.suggest_categorical("other ops", ["stock", "fp32", "bf16"])
        setting = next((s for s in self._settings if (s or "stock") == named), self._settings[0])
        weight = trial.suggest_categorical(CONVERSIONS, _CONVERSION_WEIGHTS)
        bounded = math.isfinite(self._history.bench.max_bytes)
        penalty = trial.suggest_categorical(_PENALTY, _FP32_PENALTIES) if bounded else 1.0
        taken = tuple(d for d in self._decisions if trial.suggest_categorical(d.name, [False, True]))
        if start in self._seeds and not taken and (weight, penalty) == (_USUAL_WEIGHT, 1.0):
            return self._seeds[start]
        return self._solve(taken, setting, weight, penalty, corrected=start != SOLVER)

    def _correct(self, study: optuna.Study) -> None:
        self._next_correction = self.trials + _CORRECT_EVERY
        if self.proposal.key in self._timed and self.proposal.key in self._history.samples:
            control, first = self._timed[self.proposal.key]
            self._controls = [*(self._controls or [first]), *self._history.sample(control, 1)]
            self._timed[self.proposal.key] = control, statistics.median(self._controls)
        timed = [(candidate.plan, seconds) for candidate, seconds in self._timed.values() if candidate.plan]
        setting = min(timed, key=lambda item: item[1])[0].other_ops if timed else None
        alike = [(plan, seconds) for plan, seconds in timed + self._pruned if plan.other_ops == setting]
        self._weights = fit_weights([self._problem.costs(plan) for plan, _ in alike], [s for _, s in alike])
        self._enqueue(study, CORRECTED, setting, again=True)

    def _solve(
        self,
        taken: tuple[Decision, ...],
        setting: Precision | None,
        weight: float = _USUAL_WEIGHT,
        penalty: float = 1.0,
        *,
        corrected: bool = False,
    ) -> Plan:
        weights = dict(self._weights) if corrected else {}
        weights[CONVERSIONS] = weights.get(CONVERSIONS, _USUAL_WEIGHT) * weight / _USUAL_WEIGHT
        if penalty != 1.0:
            weights |= {name: weights.get(name, 1.0) * penalty for name in self._problem.categories("fp32")}
        allowed: dict[str, Sequence[Choice]] = {}
        if setting == "fp32":  # With autocast off, a 16-bit site could not tell this run from an fp32 one.
            allowed = {
                n: [c for c in choices if c.precision == "fp32"]
                for n, choices in self._problem.choices.items()
            }
        for decision in taken:
            if setting != "fp32" or decision.choice.precision == "fp32":
                allowed |= dict.fromkeys(decision.layers, (decision.choice,))
        key = (*sorted(weights.items()), taken, setting == "fp32")
        if key not in self._solved:
            self._solved[key] = solve(self._problem, weights, allowed)
        return replace(self._solved[key], other_ops=setting)

    def _stored_plan(self, attributes: Mapping[str, Any]) -> Plan | None:
        """An earlier run's plan, if all its choices have passed this run's accuracy checks."""
        choices = {name: Choice(*choice) for name, choice in attributes.get("plan", {}).items()}
        plan = Plan(choices, attributes.get("other_ops"))
        return plan if self._problem.admits(plan) and plan.other_ops in self._settings else None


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
