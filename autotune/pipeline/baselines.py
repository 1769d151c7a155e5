"""Stock and the two global switches, against which every gain is measured."""

import math
import operator
from collections.abc import Callable, Collection, Sequence
from functools import partial

from autotune.confirm import Baselines
from autotune.core import policy
from autotune.core.budget import Budget
from autotune.core.options import Options, autocast_of
from autotune.core.timing import STOCK_RUN, Candidate, TimingHistory
from autotune.errors import AutotuneError
from autotune.pipeline.session import OutOfMemory, Session
from autotune.plan import LAYOUTS, Form, Precision

# Libraries keep workspaces that would dwarf a tenth of a small step, so the default limit allows these bytes.
LEAST_MEMORY_MARGIN = 64 * 2**20
FULL_CARD = 0.825  # Past this share of a card the allocator's gaps decide, so a plan may not exceed stock.
BEHIND = 1.5  # An abandoned step counts as slower only if it outlasted a finished one by this factor.
# The gain over stock is worth a real figure, so a slow stock gets this share of the budget.
STOCK_SHARE = 0.1

_TRUE_PRECISIONS: dict[str, Precision] = {"bf16-true": "bf16", "16-true": "fp16"}


def own_precision(options: Options) -> Precision:
    """The precision that the run's convolutions have in stock."""
    return _TRUE_PRECISIONS.get(options.precision) or autocast_of(options.precision)


def switches(session: Session, options: Options) -> dict[Form, Candidate]:
    """What channels_last and autocast can express. One of these is usually stock itself."""
    own = own_precision(options)
    recording = session.player.recording
    weights = [index for index, constant in recording.constants.items() if constant.owner]
    inputs = [index for network in recording.networks if network.visit for index in network.visit.inputs]
    slots = [recording.values[index].slot for index in (*weights, *inputs)]
    layouts = {slot.layout for slot in slots if len(slot.shape) in (4, 5)}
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


def memory_limit(session: Session, options: Options) -> Callable[[int], float] | None:
    """Gives the most bytes that a plan may need, from stock's peak. None if there is no limit."""
    ratio = options.max_memory or session.device.default_max_memory

    def by_default(peak: int) -> float:
        room = FULL_CARD * session.device.total_bytes() if session.batch_part == 1 else 0
        return max(peak, min(room, max(ratio * peak, peak + LEAST_MEMORY_MARGIN)))

    return None if math.isinf(ratio) else partial(operator.mul, ratio) if options.max_memory else by_default


def warm_up_baselines(
    history: TimingHistory,
    budget: Budget,
    candidates: Sequence[Candidate],
    slow: Collection[Candidate] = (),
    memory_limit: Callable[[int], float] | None = None,
) -> Baselines:
    """Run each baseline once, and set the memory limit from stock's peak.

    Those in `slow` are expected to be far behind. They come last, and are given up early.
    """
    stage = budget.stage("baselines", policy.BASELINES_SHARE * budget.left)
    bounded = memory_limit is not None
    usable = []
    for candidate in sorted(candidates, key=lambda c: (bounded and c != STOCK_RUN, c in slow)):
        is_stock, fastest = candidate == STOCK_RUN, history.fastest_warm_up
        if not (stage.allows() or is_stock):
            continue
        limit = budget.left if is_stock else stage.left
        if candidate in slow and not is_stock:
            limit = min(limit, 1.01 * BEHIND * fastest)
        elif candidate in slow and not bounded:
            limit = min(limit, max(policy.ABORT_STEP_RATIO * fastest, STOCK_SHARE * budget.target))
        result = history.warm_up(candidate, limit)
        if is_stock and result.failure:
            error = OutOfMemory if result.failure.cause == "out of memory" else AutotuneError
            raise error(f"The model's own step fails when it is played again: {result.failure}")
        if is_stock and memory_limit and result.peak_bytes:
            history.max_bytes = memory_limit(result.peak_bytes)
        # An unfinished step says something only if it outlasted a finished one.
        if result.completed or (result.abandoned and candidate in slow and result.seconds > BEHIND * fastest):
            usable.append(candidate)
    return Baselines(usable, frozenset(slow))
