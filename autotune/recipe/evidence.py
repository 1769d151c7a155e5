"""The part of a recipe that records what was measured, and where."""

from typing import Literal

from pydantic import Field

from autotune.recipe.fields import NO_LONGER_READ, Amount, Count, Data

Status = Literal["tuned", "no gain", "out of budget", "inconclusive"]
Obstacle = Literal["convert_weights", "accuracy", "speed"]


class Environment(Data):
    """Where the recipe was measured."""

    device: str
    device_name: str
    torch: str
    backend: str | None = Field(default=None, description="cuDNN or MIOpen, with its version.")
    threads: Count | None = None
    flags: dict[str, str] = Field(default={}, description="Backend switches and variables that affect speed.")


class Interval(Data):
    """An estimate with its 95% confidence interval."""

    value: Amount
    low: Amount
    high: Amount


class Timing(Data):
    """One plan's forward and backward time, taken after the search."""

    name: str = Field(description="stock, recipe, or a uniform plan such as 'uniform nhwc bf16'.")
    ms: Interval
    samples: Count
    abandoned: bool = Field(
        default=False, description="Stopped for being far too slow: `ms` is a lower bound."
    )
    peak_mb: Amount | None = None
    device_ms: Amount | None = Field(default=None, description="On a GPU, the time that its kernels take.")
    host_ms: Amount | None = Field(default=None, description="On a GPU, the time that queueing them takes.")
    compile_seconds: Amount | None = Field(default=None, description="What torch.compile took beforehand.")


class RealSteps(Data):
    """Whole steps of the training run that tuned, with its optimizer, data loading and communication."""

    stock_ms: Interval
    recipe_ms: Interval
    gain: Interval
    steps: Count = Field(description="How many steps the comparison took.")
    alternated: bool = Field(description="False if all of stock's steps came before the recipe's.")


class GradientError(Data):
    """The largest relative error against fp64 in a gradient of the layers that the plan changes."""

    recipe: Amount
    stock: Amount | None = Field(default=None, description="The same for stock, in one layer of each shape.")


class Evidence(Data):
    """Why the recipe is what it is."""

    status: Status
    gain_over_stock: Interval | None = None
    gain_over_best_uniform: Interval | None = None
    real_steps: RealSteps | None = None
    best_uniform: str | None = None
    behind_because_of: Obstacle | None = Field(
        default=None, description="What keeps the recipe from the speed of the best uniform plan."
    )
    required_by: Literal["pin", "block", "range"] | None = Field(
        default=None, description="What rules out stock, so that the recipe applies gain or no gain."
    )
    gradient_error: GradientError | None = None
    timings: list[Timing] = []
    untimed: list[str] = Field(default=[], description="The uniform plans that were neither timed nor tried.")
    backward: bool = Field(default=True, description="The timed step had a backward pass.")
    cuts: dict[str, Count] = Field(
        default={},
        description="Code that the timed step left out, such as a custom Function, with its calls.",
    )
    cut_share: Amount = Field(default=0.0, description="That code's share of the recorded forward pass.")
    compiled_timings: list[Timing] = Field(
        default=[], description="Stock and the recipe under torch.compile."
    )
    host_bound: bool = Field(default=False, description="The step waits for the host, not for the GPU.")
    left_eager: dict[str, str] = Field(
        default={}, description="Networks that cannot be replayed as CUDA graphs, with the reason."
    )
    mode: Literal["eager", "compiled"] = "eager"
    data: Literal["real", "noise"] = Field(default="real", description="What accuracy was judged on.")
    budget_seconds: Amount = 0.0
    tuning_seconds: Amount = 0.0
    trials: Count = 0
    step_share: Amount | None = Field(default=None, description=NO_LONGER_READ)
    conversions: dict[str, Count] = Field(
        default={}, description="Layout conversions in one step, by plan name."
    )
    notes: list[str] = []
    dropped_plans: dict[str, str] = Field(
        default={}, description="Plans that failed or needed too much memory."
    )
    alternatives: dict[str, dict[str, Amount | str]] = Field(
        default={}, description="For each layer and choice: its time in ms, or why it was rejected."
    )

    @property
    def is_verdict(self) -> bool:
        """Whether tuning settled the question. Any other result replaces no file and is not reused."""
        return self.status in ("tuned", "no gain")
