"""The patch on a call that encloses sites: nothing outside it can tell that a recipe is at work."""

import contextlib
import functools
import weakref
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor, nn

from autotune.graphs import GraphedNetwork, make_room
from autotune.kernels.context import is_transformed
from autotune.patch import exits
from autotune.patch.boundaries import Forms, Loan, guard_hooks
from autotune.patch.survey import Member, Survey, TracedLayer, Tree, is_wrapped
from autotune.patch.switch import State
from autotune.patch.watch import Watch
from autotune.patch.wrappers import Args, Inner, Kwargs, Patch, adopt, attach, patches, reconnect
from autotune.plan import LAYOUTS, Precision
from autotune.torch_utils.device import current_autocast
from autotune.torch_utils.modules import join, within
from autotune.torch_utils.tensors import (
    DTYPES,
    PRECISION_OF,
    hold_gradient,
    layout_of,
    shape_text,
    tensors_in,
    widened,
)

_WATCH = "_autotune_watch"  # The attribute of a network that holds its `Watch`.


@dataclass(eq=False)
class NetworkPatch(Patch):
    """Decides for each call whether the recipe is on, and gives stock's form to whatever leaves the call."""

    path: str  # The network's name in the recipe.
    training: bool
    weights: Precision | None
    autocast: Precision
    other_ops: Precision | None
    exit: Forms
    layers: dict[str, TracedLayer]  # By their names within the network.
    hook_forms: dict[str, tuple[Forms, Forms]]  # What a hook on each layer must see.
    inputs: list[str] | None  # The traced shapes, until the first call has been compared with them.
    layouts: frozenset[str] = frozenset(LAYOUTS)  # Those that its layers run in.
    inference: bool = False
    graphs: GraphedNetwork | None = None
    model_path: str = ""  # The network's name in the model, which is what options match.
    name: str = field(default="", init=False)
    members: dict[str, Member] = field(default_factory=dict, init=False)

    def study(self, module: nn.Module) -> None:
        """Look at the network once, when all its patches are attached."""
        self.name = self.path or type(module).__name__
        tree = Tree.of(module)
        self.members = tree.members()
        self._guard(tree.hooked(self.layers))
        self.switch.still_patched[self.name] = functools.partial(_has_patch, weakref.ref(module), self)

    def release(self, module: nn.Module) -> None:
        vars(module).pop(_WATCH, None)
        if self.graphs is not None:
            self.graphs.release()

    def run(self, module: Any, inner: Inner, args: Args, kwargs: Kwargs) -> Any:
        switch, outer = self.switch, self.switch.calls.state
        hooked, on = False, not switch.paused and not is_transformed() and not self.is_validating(module)
        if torch.compiler.is_compiling():
            on = on and (outer is None or outer.on) and not switch.stopped and not self._is_recast(module)
            state = State(on and not (self.inference and module.training and not self.training), self.path)
        else:
            around = outer or switch.recomputed()
            if around and not around.on and around.network is not None and within(self.path, around.network):
                on = False
            survey = self._look_around(module, args, kwargs) if on else Survey(State(False, self.path))
            state, hooked = survey.state, bool(survey.hooked)
            switch.remember(state)
            if self.graphs is not None and state.on and outer is None:
                return self.graphs(
                    module, functools.partial(self._call, module, inner, state, hooked), args, kwargs
                )
        if self.graphs is not None and outer is None and not torch.compiler.is_compiling():
            make_room(args, kwargs)
        output = self._call(module, inner, state, hooked, *args, **kwargs)
        if outer is not None and not torch.compiler.is_compiling():
            switch.remember(outer)
        return output

    def is_validating(self, module: nn.Module) -> bool:
        """Validation may run code that tuning never saw. A network that is merely frozen goes on."""
        if module.training or not self.training:
            return False
        return torch.compiler.is_compiling() or not self.switch.is_training()

    def _call(
        self, module: nn.Module, inner: Inner, state: State, hooked: bool, /, *args: Any, **kwargs: Any
    ) -> Any:
        calls = self.switch.calls
        outer, frame = calls.state, calls.frame
        calls.state, calls.frame = state, frame if state.on else None
        try:
            if not state.on:
                return self.stock(module, inner, args, kwargs)
            return self._call_with_recipe(module, inner, hooked, args, kwargs)
        finally:
            calls.state, calls.frame = outer, frame

    def _call_with_recipe(
        self, module: nn.Module, inner: Inner, hooked: bool, args: Args, kwargs: Kwargs
    ) -> Any:
        substitute, setting = self._entering, contextlib.nullcontext()
        if (
            self.other_ops
            and not hooked
            and current_autocast(device := _device_type(module)) == self.autocast
        ):
            wide = self.other_ops == "fp32"
            substitute = self._entering_widened if wide else substitute
            setting = torch.autocast(device, None if wide else DTYPES[self.other_ops], enabled=not wide)  # type: ignore[assignment]
        loan = Loan(args, kwargs, substitute)
        if torch.compiler.is_compiling():
            with setting:
                output = self.stock(module, inner, loan.args, loan.kwargs)
            loan.end()
            return self.exit.restore(output)
        try:
            with setting:
                output = self.stock(module, inner, loan.args, loan.kwargs)
        except BaseException as error:
            loan.end()
            if isinstance(error, RuntimeError):
                names = {each: join(self.model_path, name) for name, each in Tree.of(module).modules.items()}
                exits.explain(error, self.switch, names)
            raise
        forms = self.exit
        if inner is not None and "_original_forward" in vars(module):  # Accelerate has made the outputs fp32.
            forms = Forms(forms.targets, "unknown", forms.ranks, forms.layout)
        return exits.leave(output, loan, forms, self.switch)

    def _entering(self, tensor: Tensor) -> Tensor:
        """An input whose gradient could come back in another layout is held in its own."""
        plain = type(tensor) is Tensor and tensor.requires_grad and tensor.layout == torch.strided
        at_risk = plain and tensor.dim() > 2 and self.layouts != {layout_of(tensor)}
        return hold_gradient(tensor) if at_risk else tensor

    def _entering_widened(self, tensor: Tensor) -> Tensor:
        return widened(self._entering(tensor))

    def survey(self, module: nn.Module) -> Survey:
        watch = vars(module).get(_WATCH)
        if watch is None or not watch.is_of(module):
            watch = vars(module)[_WATCH] = Watch()
        key = (self, self._is_recast(module), self.switch.unsafe_scopes)
        if (survey := watch.recall(key)) is None:
            survey = self._survey(module)
            watch.keep(module, key, survey)
        return survey

    def _survey(self, module: nn.Module) -> Survey:
        tree, off = Tree.of(module), State(False, self.path)
        for each in tree.modules.values():
            adopt(each)
        tree.drop_bystanders(self.members, self.method)
        for name in tree.modules.keys() & self.members.keys():
            reconnect(tree.modules[name], self.switch)
        if self._is_recast(module):
            return Survey(
                off,
                f"it was measured with {self.weights} weights, which have another dtype now",
                lasting=True,
            )
        if change := tree.change_from(self.members):
            return Survey(off, f"{change} after the recipe was applied", lasting=True)
        if self.inference and module.training and not self.training:
            return Survey(off, "the recipe is for inference, and it is in training mode")
        if branch := tree.untraced_branch(self.layers, self.training, self.method):
            return Survey(off, branch)

        watched, scopes = tree.watched(self.members), tree.scopes()
        unfused = {scope for scope, (name, _) in scopes.items() if name in watched}
        unfused |= scopes.keys() & self.switch.unsafe_scopes
        tracking = frozenset(scope for scope, (_, hides) in scopes.items() if hides)
        state = State(True, self.path, frozenset(scopes.keys() - unfused), tracking)
        self._guard(hooked := tree.hooked(self.layers))
        return Survey(state, None, tree.sites_in_other_modes(self.layers), hooked, tuple(sorted(unfused)))

    def _look_around(self, module: nn.Module, args: Args, kwargs: Kwargs) -> Survey:
        """Survey the network, and tell the user once about whatever differs from tuning."""
        compiling_children = torch._C._dynamo.eval_frame.get_eval_frame_callback() is not None
        survey = (torch.compiler.disable(self.survey) if compiling_children else self.survey)(module)
        self._guard(survey.hooked)
        (self.switch.stopped.add if survey.lasting else self.switch.stopped.discard)(self.path)
        if survey.reason:
            self.switch.say(f"{self.name} runs stock, because {survey.reason}. Tune it as it is now.")
        elif survey.stock_sites:
            self.switch.say(
                f"Some norms of {self.name} run stock, because their train or eval mode is not the one that "
                "they were tuned in. The rest of the recipe stays on. autotune.status(model) names them."
            )
        if self.inputs is not None and survey.state.on:
            self._compare_first_call(module, input_shapes(args, kwargs))
        return survey

    def _compare_first_call(self, module: nn.Module, shapes: str) -> None:
        traced, self.inputs, differences = self.inputs, None, []
        setting = current_autocast(_device_type(module))
        # A wrapper inside this patch, such as Accelerate's, may be about to switch autocast on.
        if setting != self.autocast and not is_wrapped(module):
            was, now = (name if name != "fp32" else "off" for name in (self.autocast, setting))
            differences.append(f"the precision of autocast {was}, now {now}, so only its layouts apply")
        if traced and shapes not in traced:
            differences.append(f"input shape {' or '.join(traced)}, now {shapes}")
        if differences:
            self.switch.say(
                f"The recipe for {self.name} was measured with {'; and with '.join(differences)}."
            )

    def _guard(self, hooked: dict[str, nn.Module]) -> None:
        for name, layer in hooked.items():
            guard_hooks(layer, self.switch, *self.hook_forms[name])

    def _is_recast(self, module: nn.Module) -> bool:
        weight = _first_weight(module)
        return weight is not None and PRECISION_OF.get(weight.dtype) != self.weights


def patch_network(module: nn.Module, patch: NetworkPatch) -> None:
    attach(module, patch)


def input_shapes(args: Any, kwargs: Any) -> str:
    return ", ".join(shape_text(tensor.shape) for tensor in tensors_in((args, kwargs)))


def _has_patch(network: weakref.ref[nn.Module], patch: NetworkPatch) -> bool:
    module = network()
    return module is None or patch in patches(module)


def _first_weight(module: nn.Module) -> Tensor | None:
    """`next(module.parameters())` at a fifth of its cost. DataParallel's replicas have none."""
    for weight in module._parameters.values():
        if weight is not None:
            return weight
    for child in module._modules.values():
        if child is not None and (inner := _first_weight(child)) is not None:
            return inner
    return None


def _device_type(module: nn.Module) -> str:
    if (weight := _first_weight(module)) is not None:
        return weight.device.type
    return "cuda" if getattr(module, "_is_replica", False) else "cpu"
