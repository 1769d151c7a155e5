"""The handle in which a tensor travels while its layout or dtype may differ from stock's.

A handle holds no data of its own, and answers questions about itself as stock's tensor would. The ops of
`autotune.op_table` work on its content. Any other op first *opens* it: the handle then turns into an ordinary
tensor in stock's form, so that every reference to it sees one tensor from then on.
"""

import contextlib
import functools
import threading
import weakref
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor

from autotune.errors import AutotuneError
from autotune.patch import forms
from autotune.torch_utils import private
from autotune.torch_utils.private import current_stream, is_outside_functions, saved_tensor_hooks
from autotune.torch_utils.tensors import map_tensors, tensors_in

if TYPE_CHECKING:
    from autotune.patch.chains import Chain
    from autotune.patch.checkpoints import Region
    from autotune.patch.sites import Site

# A rule gives the result of a call, or None to let the call open its handles.
Rule = Callable[[Callable[..., Any], tuple[Any, ...], dict[str, Any]], Any]
RULES: dict[Callable[..., Any], Rule] = {}  # `rules/` fills it from the table.

_MOST_REFERENCES = 4096  # Beyond this many, a thread forgets its dead handles.
_NO_ARGUMENTS: dict[str, Any] = {}


class _Thread(threading.local):
    """What is in progress in one thread."""

    def __init__(self) -> None:
        self.handles: list[weakref.ref[Sealed]] = []
        self.site: Site | None = None  # The layer that has been entered, and whose op has yet to come.
        self.region: Region | None = None  # The innermost activation checkpoint.
        self.called: Any = None  # The module whose hook has just run, for its stand-in.
        self.shortcuts: list[Any] = []  # Those that are on modules now.
        self.in_network = False
        self.in_reentrant_checkpoint = False


thread = _Thread()


def _gone() -> None:
    """Stands for the weak reference to a handle that nothing holds."""


class Content:
    """What a handle stands for.

    Attributes:
        raw: The real tensor. It is None while `chain` waits for further ops to join it.
        like: A tensor with the shape, the device and the class of `raw`.
        dtype: Stock's dtype.
        strides: Stock's strides, or None if they are those of a contiguous tensor.
        origin: The last layer that the values came from.
    """

    chain: "Chain | None" = None
    handle: Callable[[], "Sealed | None"] = staticmethod(_gone)
    is_borrowed = False  # `raw` is the model's own tensor, on its way into a layer.
    is_used = False  # An op has read `raw`, so a part of the gradient reaches it directly.
    is_shared = False  # Something reads `raw` later that has a copy in stock, so a write must copy it.
    readers: tuple[weakref.ref["Content"], ...] = ()  # Those whose chains wait to read `raw`.
    base: "Content | None" = None  # For a view, the content that it views.
    path: tuple[Callable[[Tensor], Tensor], ...] = ()  # The calls that lead from the base to this view.
    views: tuple[weakref.ref["Content"], ...] = ()
    openings: list[object] | None = None  # Where its opening is noted, if something needs to know of that.
    region: "Region | None" = None
    key = 0  # Within its region, this names the content in the forward pass and in the recomputation alike.

    def __init__(self, like: Tensor, dtype: torch.dtype, strides: forms.Strides, origin: "Site") -> None:
        self.raw: Tensor | None = like
        self.like, self.dtype, self.strides, self.origin = like, dtype, strides, origin
        self.stream = current_stream(like.get_device()) if like.is_cuda else None

    def read(self) -> Tensor:
        """The real tensor, for an op that reads it."""
        self.is_used = True
        return self.computed() if self.raw is None else self.raw

    def computed(self) -> Tensor:
        if self.chain is not None:
            self.raw = self.like = self.chain.finish(self)
            self.chain = None
        return self.like

    def finish_readers(self) -> None:
        """Compute all that waits to read this memory, since it is about to change."""
        base = self.base or self
        readers, base.readers = base.readers, ()
        for reference in readers:
            if (reader := reference()) is not None:
                reader.computed()
                reader.finish_readers()

    def writable(self) -> Tensor | None:
        """The real tensor, for an op that writes to it. None if only stock's tensor can take the write."""
        raw, base = self.read(), self.base or self
        if base.readers:
            self.finish_readers()
        if base.is_shared:
            if base.views or (raw.requires_grad and not torch.is_grad_enabled()):
                return None
            raw = self.raw = self.like = raw.clone()
            self.is_shared = False
        return raw

    def in_stock_form(self) -> Tensor:
        """A temporary for an op that only reads, or the real tensor if that has stock's form."""
        return forms.converted(self.read(), self.dtype, self.strides)

    @contextlib.contextmanager
    def resumed(self, grad: bool) -> Iterator[None]:
        """Work that stock did when it made this tensor runs on the stream and in the mode of that time."""
        with (
            private.back_on_stream(self.stream),
            torch.inference_mode(self.like.is_inference()),
            torch.set_grad_enabled(grad),
        ):
            yield


def _asks_the_content(name: str) -> Any:
    """A property or a method that is the same for the real tensor as for stock's."""
    return property(lambda self: getattr(self._content.like, name))


class Sealed(Tensor):
    """Questions are answered here, because that takes a tenth of the time of `__torch_function__`."""

    _content: Content

    shape, size, numel, nelement = map(_asks_the_content, ("shape", "size", "numel", "nelement"))
    dim, ndim, ndimension, layout = map(_asks_the_content, ("dim", "ndim", "ndimension", "layout"))
    device, get_device, is_cpu = map(_asks_the_content, ("device", "get_device", "is_cpu"))
    is_cuda, is_meta, __class__ = map(_asks_the_content, ("is_cuda", "is_meta", "__class__"))

    def __len__(self) -> int:
        return self._content.like.shape[0]

    @property
    def dtype(self) -> torch.dtype:  # type: ignore[override]
        return self._content.dtype

    @property
    def requires_grad(self) -> bool:  # type: ignore[override]
        content = self._content
        if content.chain is not None and content.chain.grad and content.like.requires_grad:
            return True
        return content.computed().requires_grad

    def stride(self, dim: int | None = None) -> Any:
        strides = self._content.strides or forms.contiguous_strides(self.shape)
        return strides if dim is None else strides[dim]

    def is_contiguous(self, memory_format: torch.memory_format = torch.contiguous_format) -> bool:
        return forms.outline(self.shape, self.stride(), self.dtype).is_contiguous(memory_format=memory_format)

    def as_subclass(self, cls: type) -> Any:
        return opened(self, "it was given another class").as_subclass(cls)

    def __getattr__(self, name: str) -> Any:
        """Attributes such as the metadata of a tensor subclass."""
        if not hasattr(self._content.like, name):
            raise AttributeError(f"{self.__class__.__name__!r} object has no attribute {name!r}")
        return getattr(opened(self, f"its attribute {name} was read"), name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(opened(self, f"its attribute {name} was set"), name, opened(value, "it was stored"))

    @classmethod
    def __torch_function__(
        cls, func: Callable[..., Any], types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        rule = RULES.get(func)
        if rule is None:
            return unknown(func, args, kwargs or _NO_ARGUMENTS)
        if saved_tensor_hooks(True) is None and is_outside_functions():
            result = rule(func, args, kwargs or _NO_ARGUMENTS)
        else:
            result = cls.run_in_context(rule, func, args, kwargs or _NO_ARGUMENTS)
        if result is None:
            return unknown(func, args, kwargs or _NO_ARGUMENTS)
        return result if thread.site is None else _on_its_way(result)

    run_in_context: Callable[..., Any]  # `checkpoints.py` sets it.

    @classmethod
    def __torch_dispatch__(cls, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:  # type: ignore[override]
        """Only C++ code gets here. Autograd has already seen its call, and took the handle for a constant."""
        handles = [each for each in tensors_in((args, kwargs)) if type(each) is Sealed]
        kwargs = {key: value for key, value in (kwargs or {}).items() if value != torch.device("meta")}
        with torch.overrides.enable_reentrant_dispatch():
            tensors = tensors_in((args, kwargs))
            learning = [each for each in tensors if each.requires_grad]
            is_noted = (
                torch.is_grad_enabled()
                and not func.is_view
                and all(type(each) is Sealed for each in learning)
            )
            if any(each.requires_grad for each in handles) and not is_noted and func is not _DETACH:
                raise AutotuneError(
                    f"A feature map went straight to C++ code ({func}), where it would lose its gradient. "
                    "Pass the module that makes this call to exclude=."
                )
            return unknown(func, args, kwargs)


_DETACH = torch.ops.aten.detach.default


@functools.cache
def _blank(dtype: torch.dtype) -> Tensor:
    """Code that reaches past the handle finds no device and no elements, so it fails rather than misreads."""
    with private.unobserved():
        return torch.empty(0, dtype=dtype, device="meta")


def seal(content: Content) -> Sealed:
    handle = private.new_handle(Sealed, _blank(content.dtype))
    handle.__dict__["_content"] = content
    content.handle = reference = weakref.ref(handle)
    thread.handles.append(reference)
    return handle


def repoint(handle: Sealed, content: Content) -> Sealed:
    """Give a handle the content that an op has written to it."""
    old = handle._content
    content.handle, old.handle = old.handle, _gone
    handle.__dict__["_content"] = content
    return handle


def borrow(x: Tensor, site: "Site") -> Sealed:
    """A handle that only takes the model's own tensor to a layer's op."""
    if len(thread.handles) > _MOST_REFERENCES:
        thread.handles = [reference for reference in thread.handles if reference() is not None]
    content = Content(x, x.dtype, forms.strides_of(x), site)
    content.is_borrowed, content.region = True, thread.region
    return seal(content)


def map_raw(x: Tensor, change: Callable[[Tensor], Tensor]) -> Tensor:
    """`x` with `change` applied to its real tensor, which must keep its form. This does not open it."""
    if type(x) is not Sealed:
        return change(x)
    old = x._content
    new = Content(change(old.read()), old.dtype, old.strides, old.origin)
    new.region, new.key = old.region, old.key
    return seal(new)


def unknown(func: Callable[..., Any], args: Any, kwargs: dict[str, Any]) -> Any:
    """Make a call on stock's tensors."""
    func = private.calling_function(func)
    args, kwargs = map_tensors(functools.partial(opened, reason=func), (args, kwargs))
    return _on_its_way(func(*args, **kwargs))


def _on_its_way(result: Any) -> Any:
    """A layer's own forward may prepare its input in any way before it calls its op."""
    site = thread.site
    is_plain = site is not None and type(result) is not Sealed and isinstance(result, Tensor)
    return borrow(result, site) if is_plain and site and site.can_borrow(result) else result


def opened(x: Any, reason: object = "it left the recipe's reach") -> Any:
    """Stock's tensor for a handle. Anything else is returned as it is. `reason` is a phrase or a function."""
    if type(x) is not Sealed:
        return x
    content = x._content
    if content.is_borrowed:
        return content.raw
    _open(content.base or content, reason)
    return x


def open_all(reason: object = "it left the network") -> None:
    """Open every handle that this thread still holds, wherever the model has put it."""
    handles, thread.handles, thread.site = thread.handles, [], None
    for reference in handles:
        if type(handle := reference()) is not Sealed:
            continue
        if handle._content.is_borrowed:
            raw = handle._content.like
            _become(handle, private.twin(raw, private.data_of(raw)), raw)
        else:
            _open(handle._content.base or handle._content, reason)


def _open(content: Content, reason: object) -> None:
    """Views are taken again of the opened tensor, so that they alias it as in stock."""
    raw = content.computed()
    content.finish_readers()
    if content.openings is not None:
        content.openings.append(reason)
    with content.resumed(raw.requires_grad), private.without_subclasses():
        tensor, copied = forms.own_tensor(
            raw, content.dtype, content.strides, content.is_used, content.is_shared
        )
        if copied:
            content.origin.note_conversion(reason)
        if (handle := content.handle()) is not None:
            tensor = _become(handle, tensor, raw)
        if copied and content.is_used and tensor.requires_grad:
            forms.keep_gradient_in_stock_layout(tensor)
        for view in filter(None, (reference() for reference in content.views)):
            if (handle := view.handle()) is not None:
                with torch.set_grad_enabled(view.like.requires_grad):
                    _become(handle, functools.reduce(lambda x, call: call(x), view.path, tensor), view.like)


def _become(handle: Sealed, tensor: Tensor, like: Tensor) -> Tensor:
    """Turn `handle` into `tensor`, which nothing else may hold, with the class and attributes of `like`."""
    content = handle.__dict__.pop("_content")
    content.handle = _gone
    handle.__dict__.update(like.__dict__)
    private.swap(handle, type(like), tensor, Sealed)
    # C++ code may still hold the blank tensor, which `tensor` has now got.
    forward = tensor.__dict__["_content"] = Content(handle, content.dtype, content.strides, content.origin)
    forward.is_borrowed = True
    return handle
