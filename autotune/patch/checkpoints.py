"""Handles within activation checkpoints, and under other hooks on the tensors that autograd saves.

A checkpoint runs its function a second time in the backward pass, and that run must save the same tensors as
the first. Yet modes, hooks and threads may all have changed by then. So each checkpoint notes what the recipe
did in its forward pass, and the recomputation does just that.
"""

import contextlib
import functools
from collections.abc import Callable, Generator, Hashable, Iterator
from typing import Any

import torch
from torch import Tensor

from autotune.errors import AutotuneError
from autotune.patch import forms
from autotune.patch.sealed import Content, Rule, Sealed, opened, seal, thread
from autotune.torch_utils import private
from autotune.torch_utils.tensors import in_layout, layout_of, map_tensors, tensors_in

_ENTERED = "it entered a checkpoint"


class Region:
    """One run of a checkpoint's function. All runs of one checkpoint share their `notes`."""

    def __init__(self, notes: dict[Hashable, Any], is_repeat: bool) -> None:
        self.notes, self.is_repeat = notes, is_repeat
        self.hooks: object = None  # The checkpoint's own hooks on saved tensors.
        self._counts: dict[Hashable, int] = {}

    def numbered(self, name: Hashable) -> int:
        """A key for the next of the things that have this name."""
        count = self._counts[name] = self._counts.get(name, 0) + 1
        return hash((name, count))

    def decided(self, key: Hashable, now: Any) -> Any:
        """`now` in the forward pass, and in a recomputation what it was then."""
        if self.is_repeat:
            return self.notes.get(key, now)
        self.notes[key] = now
        return now

    def admit(self, x: Any) -> Any:
        """A handle that is not among the function's arguments will be plain when that runs again."""
        return opened(x, _ENTERED) if type(x) is Sealed and x._content.region is not self else x

    def run(self, call: Callable[[], Any], key: int, handles: list[Sealed]) -> Any:
        """The result of a rule. In a recomputation, the rule runs only if it ran in the forward pass."""
        contents = [handle._content for handle in handles]
        waiting = [content.chain is not None for content in contents]
        if self.is_repeat:
            if key not in self.notes:
                return None
            for content, waited in zip(contents, self.notes[key], strict=False):
                if not waited:
                    content.computed()
        result = call()
        if result is not None and not self.is_repeat:
            self.notes[key] = waiting
        for index, made in enumerate(each for each in tensors_in(result) if type(each) is Sealed):
            if made._content.region is None:
                made._content.region, made._content.key = self, hash((key, index))
        return result

    @contextlib.contextmanager
    def entered(self, given: list[Content]) -> Iterator[None]:
        """The function runs in this block. Whatever still waits at its end is computed under its hooks."""
        outer, thread.region, self.hooks = thread.region, self, private.saved_tensor_hooks(True)
        number = outer.numbered("result") if outer else 0
        for index, content in enumerate(given):
            content.region, content.key = self, index
        try:
            yield
            for content in self._contents():
                content.computed()
        finally:
            thread.region, thread.site = outer, None
            for content in self._contents():
                content.region, content.key = outer, hash((number, content.key))

    def _contents(self) -> list[Content]:
        handles = [handle for reference in thread.handles if type(handle := reference()) is Sealed]
        return [handle._content for handle in handles if handle._content.region is self]


def checkpointed(
    start: Callable[[Callable[..., Any], tuple[Any, ...]], Generator[None, None, None]],
    function: Callable[..., Any],
    args: tuple[Any, ...],
) -> Generator[None, None, None]:
    """Go along with the generator that `start(function, args)` gives, which is PyTorch's checkpoint.

    Its caller runs the forward pass between its two steps. The generator saves `args`, and later calls
    `function` on them. So it gets the real tensors, and a function that seals them again.
    """
    outer = thread.region
    notes = outer.notes.setdefault(outer.numbered("checkpoint"), {}) if outer else {}
    for each in args:
        if type(each) is Sealed and (each._content.base or _has_foreign_hooks()):
            opened(each, _ENTERED)
    given = {
        position: each._content
        for position, each in enumerate(map(outer.admit, args) if outer else args)
        if type(each) is Sealed
    }
    for content in given.values():
        content.computed()
        content.finish_readers()
    kept = {position: (each.dtype, each.strides, each.origin) for position, each in given.items()}
    borrowed = [position for position, each in given.items() if each.is_borrowed]
    site = thread.site  # The function may be a layer's own forward, whose hook will not run again.
    saved = tuple(given[at].read() if at in given else opened(each) for at, each in enumerate(args))

    def again(*args: Any, **kwargs: Any) -> Any:
        contents = {position: Content(args[position], *form) for position, form in kept.items()}
        for position in borrowed:
            contents[position].is_borrowed = True
        thread.site = site
        handles = [seal(contents[at]) if at in contents else each for at, each in enumerate(args)]
        with Region(notes, is_repeat=True).entered(list(contents.values())):
            return function(*handles, **kwargs)

    generator = start(again, saved)
    next(generator)
    try:
        with Region(notes, is_repeat=bool(outer and outer.is_repeat)).entered(list(given.values())):
            del given, saved
            yield
    except BaseException as error:
        if isinstance(error, GeneratorExit):
            generator.close()
            raise
        generator.throw(error)
    yield from generator


def _has_foreign_hooks() -> bool:
    """Whether code of the user's gets to see what autograd saves."""
    hooks, region = private.saved_tensor_hooks(True), thread.region
    if hooks is None or (region is not None and hooks == region.hooks):
        return False
    pack = getattr(hooks[0], "func", hooks[0])
    return not (getattr(pack, "__module__", None) or "").startswith("autotune.")


def can_seal() -> bool:
    """A custom Function's node would go to a handle that its forward returns, and not to the data."""
    return (
        private.is_outside_functions() or thread.in_reentrant_checkpoint or torch.is_inference_mode_enabled()
    )


def run_in_context(
    rule: Rule, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Any:
    """Run a rule within a checkpoint, a custom Function or hooks on saved tensors."""
    handles = [each for each in tensors_in((args, kwargs)) if type(each) is Sealed]
    if not can_seal():
        if any(each.requires_grad and not each._content.is_borrowed for each in handles):
            raise AutotuneError(
                "A feature map went to a custom autograd.Function unnoticed, where it would lose its "
                "gradient. Another thread may have made it. Pass the module that makes this call to exclude=."
            )
        is_expected = thread.site is not None and func in thread.site.functions
        return rule(func, args, kwargs) if is_expected else None
    call = functools.partial(rule, func, args, kwargs)
    if _has_foreign_hooks():
        call = functools.partial(_under_foreign_hooks, call, handles)
    if (region := thread.region) is None:
        return call()
    if any(each._content.region is not region for each in handles):
        args, kwargs = map_tensors(region.admit, (args, kwargs))
        return func(*args, **kwargs)
    if thread.site is not None and (func is thread.site or func in thread.site.functions):
        # A layer takes any input, so its key must not depend on whether that was opened.
        return region.run(call, region.numbered(thread.site), handles)
    # Calls that look alike are told apart by their order. One that only logs, and that the recomputation
    # leaves out, must not shift that order, so the spelling and the grad mode are part of the look.
    look = func, len(args), *kwargs, torch.is_grad_enabled(), *(each._content.key for each in handles)
    return region.run(call, region.numbered(look), handles)


def _under_foreign_hooks(call: Callable[[], Any], handles: list[Sealed]) -> Any:
    """The user's hooks get maps in stock's layout, and nothing waits beyond their reach."""
    pack, unpack = private.saved_tensor_hooks(True)
    in_nhwc = any(forms.is_nhwc(handle._content.strides) for handle in handles)

    def packed(x: Tensor) -> tuple[Any, bool]:
        moves = not in_nhwc and layout_of(x) == "nhwc"
        return pack(x.detach().clone(memory_format=torch.contiguous_format) if moves else x), moves

    def unpacked(kept: tuple[Any, bool]) -> Tensor:
        x = unpack(kept[0])
        return in_layout(x, "nhwc") if kept[1] else x

    with torch.autograd.graph.saved_tensors_hooks(packed, unpacked):
        result = call()
        for each in tensors_in(result):
            if type(each) is Sealed:
                each._content.computed()
    return result


Sealed.run_in_context = staticmethod(run_in_context)
