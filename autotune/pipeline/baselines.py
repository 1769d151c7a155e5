"""Stock and the two global switches, against which every gain is measured."""

import math
from collections.abc import Collection, Sequence

from autotune.confirm import Baselines
from autotune.core import policy
from autotune.core.budget import Budget
from autotune.core.options import Options, autocast_of
from autotune.core.timing import STOCK_RUN, Candidate, TimingHistory
from autotune.errors import AutotuneError
from autotune.pipeline.session import OutOfMemory, Session
from autotune.plan import LAYOUTS, Form, Precision
from autotune.torch_utils.tensors import layout_of, tensors_in

_TRUE_PRECISIONS: dict[str, Precision] = {"bf16-true": "bf16", "16-true": "fp16"}


def own_precision(options: Options) -> Precision:
    """The precision that the run's convolutions have in stock."""
    return _TRUE_PRECISIONS.get(options.precision) or autocast_of(options.precision)


def switches(session: Session, options: Options) -> dict[Form, Candidate]:
    """What channels_last and autocast can express. One of these is usually stock itself."""
    own = own_precision(options)
    inputs = [x for call in session.replayer.calls for x in tensors_in((call.args, call.kwargs))]
    layouts = {layout_of(x) for x in (*session.model.parameters(), *inputs) if x.dim() in (4, 5)}
    found = {}
    for precision in dict.fromkeys(
        (own, *(() if options.precision in _TRUE_PRECISIONS else options.allowed))
    ):
        for layout in LAYOUTS:
            setting = (layout, None if precision == own else precision)
            is_stock = precision == own and (layouts or {"nchw"}) == {layout}
            switch = Candidate(f"uniform {layout} {precision}", switches=setting)
            found[Form(layout, precision)] = STOCK_RUN if is_stock else switch
    return found


def warm_up_baselines(
    history: TimingHistory,
    budget: Budget,
    candidates: Sequence[Candidate],
    slow: Collection[Candidate] = (),
    max_memory: float = math.inf,
    least_margin: int = 0,
) -> Baselines:
    """Run each baseline once, and set the memory limit from stock's peak.

    Those in `slow` are expected to be far behind. They come last, and are given up early.
    """
    stage = budget.stage("baselines", policy.BASELINES_SHARE * budget.left)
    bounded = math.isfinite(max_memory)
    usable = []
    for candidate in sorted(candidates, key=lambda c: (bounded and c != STOCK_RUN, c in slow)):
        is_stock, fastest = candidate == STOCK_RUN, history.fastest_warm_up
        if not (stage.allows() or is_stock):
            continue
        limit = budget.left if is_stock else stage.left
        if candidate in slow and not is_stock:
            limit = min(limit, 1.01 * policy.BEHIND * fastest)
        elif candidate in slow and not bounded:
            limit = min(limit, max(policy.ABORT_STEP_RATIO * fastest, policy.STOCK_SHARE * budget.target))
        result = history.warm_up(candidate, limit)
        if is_stock and result.failure:
            error = OutOfMemory if result.failure.cause == "out of memory" else AutotuneError
            raise error(f"The model's own step fails when it is replayed: {result.failure}")
        if is_stock and bounded and result.peak_bytes:
            history.max_bytes = max_memory * result.peak_bytes
            if least_margin:
                history.max_bytes = max(history.max_bytes, result.peak_bytes + least_margin)
        # An unfinished step says something only if it outlasted a finished one.
        if result.completed or (
            result.abandoned and candidate in slow and result.seconds > policy.BEHIND * fastest
        ):
            usable.append(candidate)
    return Baselines(usable, frozenset(slow))
