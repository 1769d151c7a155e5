"""The modules that the block list or a recipe keeps out of fp16."""

from collections.abc import Mapping, Sequence

from torch import nn

from autotune.core.options import Options
from autotune.core.patterns import blocked_precisions, require_matches
from autotune.core.rejection import Cause
from autotune.errors import AutotuneError
from autotune.layers import kind_of
from autotune.patch.placement import place
from autotune.recipe.schema import Recipe
from autotune.torch_utils.modules import named_modules

_NUMERIC_CAUSES: tuple[Cause, ...] = ("range", "inaccurate")


def blocked(model: nn.Module, block: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """The modules that `block` names, by kind or by name."""
    parsed = Options(block=block).block
    if others := [pattern for pattern, precisions in parsed.items() if set(precisions) != {"fp16"}]:
        raise AutotuneError(f"an export can block only fp16; write {others[0]}:fp16")
    kinds = {
        name: getattr(kind_of(module), "name", None)
        for name, module in model.named_modules(remove_duplicate=False)
    }
    require_matches("block", parsed, list(kinds), {kind for kind in kinds.values() if kind})
    return {name: "blocked" for name, kind in kinds.items() if blocked_precisions(parsed, [name], kind)}


def rejected(model: nn.Module, recipe: Recipe) -> dict[str, str]:
    """The layers for which tuning found every fp16 choice unfit, and some for their numbers.

    One accepted fp16 choice shows that a rejection was the kernel's fault, which ONNX does not inherit.
    """
    placed = place(named_modules(model, aliases=True), recipe.trace, None).modules
    found = {}
    for layer, alternatives in recipe.evidence.alternatives.items():
        outcomes = [outcome for choice, outcome in alternatives.items() if "fp16" in choice.split()]
        reasons = [outcome for outcome in outcomes if isinstance(outcome, str)]
        # A recipe stores each rejection as "cause: detail".
        numeric = [reason for reason in reasons if reason.partition(":")[0] in _NUMERIC_CAUSES]
        if numeric and len(reasons) == len(outcomes) and layer in placed:
            found[placed[layer]] = f"recipe: {numeric[0]}"
    return {
        name: found[module] for name, module in model.named_modules(remove_duplicate=False) if module in found
    }


def judged_fp16(recipe: Recipe) -> bool:
    return any(
        "fp16" in choice.split() for choices in recipe.evidence.alternatives.values() for choice in choices
    )
