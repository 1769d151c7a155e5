"""Where a changed layout or dtype can travel, and where it has to be undone."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from torch import nn

from autotune.layers import kind_of
from autotune.trace import rules
from autotune.trace.record import Op, Recording, Visit
from autotune.trace.sites import Layers

BOTH = frozenset({"layout", "precision"})


@dataclass
class Stop:
    """A module's input or output, at which some tensors return to stock's form."""

    reason: str
    positions: set[int] = field(default_factory=set)
    aspects: set[str] = field(default_factory=set)


class Flow:
    """Follows the outputs of `layers` to the code that needs stock's form, and picks a stop ahead of it."""

    def __init__(
        self, recording: Recording, modules: Mapping[str, nn.Module], layers: Layers, excluded: set[str]
    ) -> None:
        self.layers, self.excluded = layers, excluded
        self.stops: dict[tuple[str, str], Stop] = {}  # By module name and side.
        self.stuck: dict[str, str] = {}  # Layers whose output is needed in stock's form before any stop.
        self.sealed = not excluded
        self.varies: list[frozenset[str]] = [frozenset()] * len(recording.values)
        self.scrambled: set[int] = set()
        self.layer_of = {op: name for name, calls in layers.items() for op in calls}
        self._recording, self._modules = recording, modules
        self._differentiated: dict[int, Op] = {}  # The first op through which a gradient reaches each value.
        self._handled: set[tuple[object, ...]] = set()
        self._visits: dict[str, list[Visit]] = defaultdict(list)
        self._returned_by: dict[int, list[Visit]] = defaultdict(list)
        for visit in sorted(recording.visits, key=lambda visit: visit.end):
            if visit.method == "forward":
                self._visits[visit.name].append(visit)
                for index in visit.outputs:
                    self._returned_by[index].append(visit)

        for event in recording.events:
            if isinstance(event, Op):
                self._pass_through(event)
        for visit in recording.visits:
            self._honour_visit(visit, visit.name in excluded)
        for index in sorted(recording.escaped):
            self.sealed &= not self.varies[index]
            self._restore(index, BOTH, None, "it is kept after the call")
        for index, reader in recording.opaque.items():
            self._restore(index, BOTH, None, f"{reader} reads it")
        for _, visit in recording.networks:
            # With another autocast setting, the network would write to a copy of its input.
            self.sealed &= not any(
                self._written_after(recording.values[i].family, visit.start) for i in visit.inputs
            )
            for index in visit.outputs:
                if not recording.values[index].dense:
                    self._restore_inputs_of(index, {"layout"}, "it is returned with unusual strides")
                elif self.varies[index] and index in self._differentiated:
                    self._restore_for_all(index, "it is both returned and used")

    def _pass_through(self, op: Op) -> None:
        values = self._recording.values
        if any(values[index].needs_grad for index in op.outputs):
            for index in op.inputs:
                self._differentiated.setdefault(index, op)
        if op in self.layer_of:
            for index in op.outputs:
                self.varies[index] = BOTH if len(values[index].shape) in (4, 5) else BOTH - {"layout"}
            return
        name = rules.plain_name(op.call)
        touched = [values[index].family for index in (*op.inputs[:1], *op.outputs)]
        # Whether a later write reaches both tensors would depend on the form.
        fragile = name in rules.MAY_ALIAS and any(self._written_after(family, op.time) for family in touched)
        carried: set[str] = set()
        for index in op.inputs:
            if self.varies[index]:
                needed = (
                    BOTH if fragile else rules.needs(op.call, values[index].shape, index in self.scrambled)
                )
                self._restore(index, needed, op, f"{op.call.name} needs it")
                carried |= self.varies[index] - needed
        for index in op.outputs:
            value = values[index]
            if value.form is not None:
                # Where stock returned its input itself, another reader may hold the input and not the output.
                shared = value.family == touched[0] and value.readers > 1 and name in rules.MAY_ALIAS
                self.varies[index] = frozenset(
                    carried
                    if shared and len(value.shape) > 2
                    else carried - rules.settles(op.call, value.shape)
                )
            elif len(value.shape) > 2:  # A mask or an index map has no precision, but it has strides.
                self.varies[index] = frozenset(carried & {"layout"})
            sources = [i for i in op.inputs if "layout" in self.varies[i]]
            reshaped = any(i in self.scrambled or len(values[i].shape) != len(value.shape) for i in sources)
            if reshaped or name in rules.SCRAMBLE:
                self.scrambled.add(index)

    def _honour_visit(self, visit: Visit, excluded: bool) -> None:
        if visit.hooked:
            self.sealed = False
            if kind_of(self._modules[visit.name]):
                for index in (*visit.inputs, *visit.outputs):
                    self._restore(index, BOTH, None, f"a hook on {visit.name} sees it")
        if excluded:
            for index in visit.inputs:
                self._restore(index, BOTH, visit, f"{visit.name} is excluded")

    def _restore(
        self, index: int, aspects: frozenset[str] | set[str], user: Op | Visit | None, reason: str
    ) -> None:
        """Make sure that `user` gets the value in stock's form. None stands for any code at all."""
        pending = [(index, user)]
        while pending:  # Not recursive: a chain of residual sums can be a thousand long.
            index, user = pending.pop()
            wanted = self.varies[index] & aspects
            if not wanted or (index, wanted, user) in self._handled:
                continue
            self._handled.add((index, wanted, user))
            value = self._recording.values[index]
            if place := self._stop_for(index, user):
                self._stop(place, wanted, reason)
            elif value.producer in self.layer_of:
                self.stuck[self.layer_of[value.producer]] = f"its output must keep stock's form: {reason}"
            elif value.producer is not None:
                pending += [(source, value.producer) for source in value.producer.inputs]

    def _restore_for_all(self, index: int, reason: str) -> None:
        """Restore a value before its first use. No gradient would pass through a copy that is made later."""
        if place := self._stop_at_output(index, self._differentiated[index]):
            self._stop(place, self.varies[index], reason)
        else:
            self._restore(index, BOTH, None, reason)

    def _stop(self, place: tuple[str, str, int], aspects: frozenset[str], reason: str) -> None:
        name, side, position = place
        stop = self.stops.setdefault((name, side), Stop(reason))
        stop.positions.add(position)
        stop.aspects |= aspects

    def _restore_inputs_of(self, index: int, aspects: set[str], reason: str) -> None:
        if producer := self._recording.values[index].producer:
            for source in producer.inputs if self.varies[index] else ():
                self._restore(source, aspects, producer, reason)

    def _stop_for(self, index: int, user: Op | Visit | None) -> tuple[str, str, int] | None:
        """The latest module boundary that the value crosses, where a copy changes no behaviour."""
        values = self._recording.values
        value = values[index]
        if value.form is None or not value.dense:
            return None
        visit = user.visit if isinstance(user, Op) else user
        if visit is not None and index in visit.inputs and not self._written_after(value.family, visit.start):
            position = visit.inputs.index(index)
            if visit.method == "forward" and self._calls_agree(visit, "inputs", position):
                return visit.name, "input", position
        return self._stop_at_output(index, user)

    def _stop_at_output(self, index: int, user: Op | Visit | None) -> tuple[str, str, int] | None:
        values = self._recording.values
        value = values[index]
        for maker in self._returned_by[index]:
            fresh = values[value.family].born > maker.start
            ahead = user is None or maker.end < (user.time if isinstance(user, Op) else user.start)
            position = maker.outputs.index(index)
            unseen = user is not None or self._keeps_no_secrets(maker)
            if fresh and ahead and unseen and self._calls_agree(maker, "outputs", position):
                return maker.name, "output", position
        return None

    def _written_after(self, family: int, time: int) -> bool:
        return self._recording.last_write.get(family, -1) > time

    def _keeps_no_secrets(self, visit: Visit) -> bool:
        """True if no user code can have seen the module's output before it was returned."""
        module = self._modules[visit.name]
        return not module._modules.keys() - {"parametrizations"} and type(
            module
        ).forward.__module__.startswith("torch.nn.")

    def _calls_agree(self, visit: Visit, side: str, position: int) -> bool:
        """A stop acts on every call of its module, so it must suit them all."""
        values = self._recording.values
        model = values[getattr(visit, side)[position]]
        for other in self._visits[visit.name]:
            indices = getattr(other, side)
            if len(indices) != len(getattr(visit, side)):
                return False
            value = values[indices[position]]
            shared = values[value.family].born <= other.start
            if not value.dense or (shared and self._written_after(value.family, other.start)):
                return False
            if value.form is None or model.form is None or value.form.layout != model.form.layout:
                return False
            if other.autocast == visit.autocast and value.form != model.form:
                return False
        return True
