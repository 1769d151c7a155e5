"""Each behaviour of PyTorch's internals that the package relies on. A new version may break one."""

import ast
import ctypes
import importlib
import re
import subprocess
import sys
from datetime import timedelta
from pathlib import Path
from unittest import mock

import pytest
import torch
import torch.distributed as dist
import torch.nn.functional as F
from torch import nn
from torch.autograd import forward_ad
from torch.distributed.algorithms.join import Join
from torch.overrides import TorchFunctionMode
from torch.utils.checkpoint import checkpoint

from autotune.torch_utils import private


class Marked(torch.Tensor):
    pass


def private_names(source):
    """The private parts of torch that some code imports, reaches through an import, or spells in a string."""
    nodes, imported = list(ast.walk(ast.parse(source))), {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            imported |= {alias.asname or alias.name: prefix + alias.name for alias in node.names}
    names = list(imported.values())
    for node in nodes:
        if isinstance(node, ast.Attribute):
            root, _, rest = ast.unparse(node).partition(".")
            names.append(f"{imported.get(root, root)}.{rest}")
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            names += node.value.split()
    return {name for name in names if re.match(r"torch(\.\w+)*\._[^_]", name)}


@pytest.mark.parametrize(
    "source",
    [
        "import torch; torch._C",
        "from torch.utils import _pytree",
        "from torch._dynamo import config",
        "import torch.distributed as dist; dist.distributed_c10d._get_default_store()",
        "from torch import nn; nn.modules.conv._ConvNd",
        "sys.modules['torch._dynamo']",
    ],
)
def test_a_private_name_is_found_however_it_is_spelled(source):
    assert private_names(source)


def test_no_other_module_uses_a_private_name():
    home = Path(private.__file__)
    found = {path: private_names(path.read_text()) for path in home.parents[1].rglob("*.py") if path != home}
    assert {path: names for path, names in found.items() if names} == {}


def test_it_does_not_import_the_compiler_and_leaving_the_modes_imports_nothing():
    code = """if True:
    import sys
    from autotune.torch_utils import private
    assert not private.is_dynamo_imported()
    with private.TorchDispatchMode():
        before = set(sys.modules)
        with private.unobserved():
            assert set(sys.modules) == before
    """
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_twin_has_other_data_and_the_same_place_in_the_graph():
    x = torch.ones(3, requires_grad=True)
    y = x * 2
    earlier = (y * 3).sum()
    twin = private.twin(y, torch.full((3,), 7.0))
    assert twin.tolist() == [7, 7, 7]
    assert torch.autograd.grad(earlier + twin.sum(), twin)[0].tolist() == [4, 4, 4]


def test_a_swap_exchanges_tensors_that_autograd_holds():
    first, x = private.new_handle(Marked, torch.empty(0)), torch.ones(3, requires_grad=True)
    second = x.exp()
    loss = second.square().sum()
    private.swap(first, torch.Tensor, second, Marked)
    assert (type(first), type(second), first.shape, second.shape) == (torch.Tensor, Marked, (3,), (0,))
    assert torch.equal(torch.autograd.grad(loss, first)[0], 2 * first)


def test_a_gradient_hook_runs_and_takes_no_number():
    y, number = torch.ones(3, requires_grad=True) * 2, torch.utils.hooks.RemovableHandle.next_id
    private.add_gradient_hook(y, "twice", lambda gradient: gradient * 2)
    assert torch.autograd.grad(y.sum(), y)[0].tolist() == [2, 2, 2]
    assert torch.utils.hooks.RemovableHandle.next_id == number


def test_the_forward_of_a_function_and_a_backward_pass_can_be_told():
    seen = []

    class Noting(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            seen.append((private.is_outside_functions(), private.is_in_backward()))
            return x * 1

        @staticmethod
        def backward(ctx, gradient):
            seen.append((private.is_outside_functions(), private.is_in_backward()))
            return gradient

    Noting.apply(torch.ones((), requires_grad=True)).backward()
    assert seen == [(False, False), (True, True)]


def test_hooks_on_saved_tensors_can_be_left_for_a_while():
    outer, inner = (torch.autograd.graph.saved_tensors_hooks(lambda x: x, lambda x: x) for _ in range(2))
    with outer:
        hooks = private.saved_tensor_hooks(True)
        with inner:
            with private.back_under_hooks(hooks):
                assert private.saved_tensor_hooks(True) == hooks
            assert private.saved_tensor_hooks(True) == (inner.pack_hook, inner.unpack_hook)


def test_a_wrapper_of_a_function_is_not_mistaken_for_that_function():
    class Passing(torch.Tensor):
        @classmethod
        def __torch_function__(cls, func, types, args=(), kwargs=None):
            return call(func, args[0].as_subclass(torch.Tensor), kwargs)

    def call(func, x, kwargs):
        return private.calling_function(func)(x, **kwargs)

    relu = F.relu
    with mock.patch.object(F, "relu", lambda x, inplace=False: relu(x) + 1):
        assert F.relu(torch.ones(1).as_subclass(Passing)).item() == 2


def test_compiled_code_can_be_told():
    torch.compiler.reset()
    assert not private.has_compiled() and not private.is_under_dynamo()
    torch.compile(lambda x: x + 1, backend="eager")(torch.ones(1))
    assert private.has_compiled()
    assert private.is_dynamo_imported() and private.compiled_graphs() > 0
    assert private.dynamo_config().recompile_limit > 0


def test_the_compiler_takes_a_marked_function_for_a_constant():
    seen = []

    @private.assume_constant_result
    def factor():
        seen.append(private.is_compiler_at_work())
        return 3

    compiled = torch.compile(lambda x: x * factor() + private.is_exporting(), backend="eager", fullgraph=True)
    assert compiled(torch.ones(())) == compiled(torch.ones(())) == 3
    assert seen == [True] and not private.is_compiler_at_work()


def test_an_export_can_be_told():
    class Asking(nn.Module):
        def forward(self, x):
            return x + private.is_exporting()

    x = torch.zeros(())
    assert Asking()(x) == 0 and torch.export.export(Asking(), (x,)).module()(x) == 1


class Watching(private.TorchDispatchMode):
    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        self.last = func
        return func(*args, **kwargs or {})


def test_dispatch_modes_can_be_listed_and_left():
    x = torch.ones(1)
    with Watching() as mode:
        x.add_(1)
        with private.unobserved():
            x.neg()
        assert private.dispatch_modes() == 1 and private.dispatch_mode_at(0) is mode
    assert private.dispatch_modes() == 0
    assert isinstance(mode.last, private.OPERATOR_CLASSES)
    assert mode.last.__module__.startswith(private.OPS_MODULE)
    assert private.schema_of(mode.last).arguments[0].alias_info.is_write


def test_function_modes_can_be_pushed_and_switched_off():
    mode = TorchFunctionMode()
    private.push_function_mode(mode)
    try:
        assert private.function_modes() == 1 and private.is_function_mode_on()
        with private.without_torch_function():
            assert not private.is_function_mode_on()
            with private.with_torch_function():
                assert private.is_function_mode_on()
    finally:
        assert private.pop_function_mode() is mode


def test_the_default_device_is_a_function_mode():
    torch.set_default_device("meta")
    try:
        assert isinstance(private.default_device_mode(), TorchFunctionMode)
    finally:
        torch.set_default_device(None)
    assert private.default_device_mode() is None


@pytest.mark.parametrize(
    ("is_on", "switch_on"),
    [
        (private.is_in_forward_mode, forward_ad.dual_level),
        (private.caches_parametrizations, nn.utils.parametrize.cached),
        (lambda: any(private.GLOBAL_HOOKS), lambda: nn.modules.module.register_module_forward_hook(print)),
    ],
)
def test_a_setting_can_be_told(is_on, switch_on):
    with switch_on():
        assert is_on()
    assert not is_on()


def test_a_transform_can_be_told_and_its_tensors_have_no_storage():
    def look(x):
        assert private.is_under_torch_func() and not private.has_storage(x)
        return x

    torch.vmap(look)(torch.ones(2))
    assert not private.is_under_torch_func() and private.has_storage(torch.ones(2))


def test_a_backward_pass_tells_whether_it_keeps_the_graph():
    y, seen = torch.ones((), requires_grad=True) * 2, []
    y.register_hook(lambda _: seen.append(private.keeps_graph()))
    y.backward(retain_graph=True)
    y.backward()
    assert seen == [True, False]


def test_tensors_that_share_memory_can_be_told():
    x = torch.ones(4)
    assert not private.is_held_in_cpp(x)
    view, other = x[1:], x.clone()
    assert private.is_held_in_cpp(x)
    assert private.address(view) == private.address(x) != private.address(other)
    assert private.is_alias_of(view, x) and not private.is_alias_of(other, x)
    assert private.is_view(view) and not private.is_view(other)


def test_tensors_without_data_of_their_own_can_be_told():
    assert private.is_symbolic_zero(torch._efficientzerotensor(2))
    assert not private.is_symbolic_zero(torch.zeros(2))
    with private.FakeMode():
        fake = torch.ones(2)
    assert type(fake).__module__.startswith(private.SUBCLASSES_MODULE)
    assert private.wraps_tensors(fake) and not private.wraps_tensors(torch.ones(2).as_subclass(Marked))
    assert type(private.data_of(torch.ones(2).as_subclass(Marked))) is torch.Tensor


def test_the_fields_of_modules_and_tensors_that_are_read_elsewhere():
    norm = nn.BatchNorm2d(2)
    model, version = nn.Sequential(norm), norm.running_mean._version
    key = norm.register_forward_hook(print, always_call=True).id
    norm.running_mean.add_(1)
    assert model._modules == {"0": norm} and list(norm._parameters) == ["weight", "bias"]
    assert norm._buffers["running_mean"]._version == version + 1
    assert norm._forward_hooks[key] is print and key in norm._forward_hooks_always_called
    assert norm.weight[1:]._base is norm.weight


def test_a_call_of_a_module_runs_what_stands_in_its_slot():
    module = nn.ReLU()
    vars(module)[private.CALL_SLOT] = lambda: sys._getframe(1)
    caller = module()
    assert caller.f_code is private.MODULE_CALL and caller.f_locals["self"] is module


def test_what_the_compiler_has_wrapped_can_be_told():
    module = nn.ReLU()
    assert torch.compile(module, backend="eager")._modules == {private.WRAPPED: module}
    assert private.is_compiled_function(torch.compile(lambda x: x, backend="eager"))
    assert not private.is_compiled_function(torch.compiler.disable(lambda x: x))
    module.compile(backend="eager")
    assert private.is_compiled_function(getattr(module, private.CALL_SLOT))


def test_a_node_of_autograd_tells_its_function_and_what_it_has_saved():
    class Doubling(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            return x * 2

    x = torch.ones(1, requires_grad=True)
    assert x.sin().grad_fn._saved_self is x
    # The kernels go past `Function.apply` like this.
    assert super(torch.autograd.Function, Doubling).apply(x).grad_fn._forward_cls is Doubling


def test_each_family_of_layers_has_one_base():
    assert all(issubclass(each, private.ConvBase) for each in (nn.Conv1d, nn.ConvTranspose3d))
    assert all(issubclass(each, private.BatchNormBase) for each in (nn.BatchNorm1d, nn.SyncBatchNorm))
    assert issubclass(nn.InstanceNorm2d, private.InstanceNormBase)
    assert not issubclass(nn.InstanceNorm2d, private.BatchNormBase)


def test_nested_containers_are_walked():
    tree = {"a": [1, (2.0,)]}
    assert private.tree_leaves(tree) == [1, 2.0]
    assert private.tree_map(str, tree) == {"a": ["1", ("2.0",)]}
    assert private.tree_map_only(int, str, tree) == {"a": ["1", (2.0,)]}


def test_lists_of_tensors_take_one_call():
    targets = [torch.zeros(2), torch.zeros(1)]
    private.copy_each(targets, private.multiply_each([torch.tensor([3.0, 4.0]), torch.ones(1)], 2))
    assert private.norm_of_each(targets, 2, torch.float64) == (10, 2)


def test_replaced_functions_can_be_reached_as_they_were():
    x = torch.tensor([[-1.0]])
    with mock.patch.object(torch, "relu", None), mock.patch.object(F, "linear", None):
        assert private.BUILT_IN.relu(x) == 0 and private.linear(x, x) == 1


def test_the_libraries_behind_a_convolution_can_be_asked():
    x, weight, ones, zeros = torch.ones(2, 4, 8, 8), torch.ones(4, 4, 3, 3), [1, 1], [0, 0]
    for dtype in (torch.bfloat16, torch.float16):
        backend = private.conv_backend(x.to(dtype), weight.to(dtype), None, ones, ones, ones, False, zeros, 1)
        assert (backend.name == "Mkldnn") == private.has_native_convolutions(dtype)
    assert ctypes.CDLL(private.LIBRARY_PATH).PyInit__C


@pytest.mark.parametrize(
    ("entry", "start"),
    [
        (private.TORCH_FUNC_ENTRIES[0], torch.vmap),
        (private.TORCH_FUNC_ENTRIES[1], lambda function: lambda x: torch.func.vjp(function, x)),
        (private.TORCH_FUNC_ENTRIES[2], lambda function: lambda x: torch.func.jvp(function, (x,), (x,))),
        (private.DYNAMO_ENTRY, lambda function: torch.compile(function, backend="eager")),
    ],
)
def test_a_transform_or_a_compiled_function_starts_at_its_entry(entry, start):
    module, name = importlib.import_module(entry[0]), entry[1]
    run = start(lambda x: x * 2)
    with mock.patch.object(module, name, wraps=getattr(module, name)) as spy:
        run(torch.ones(2))
    assert spy.called


def test_a_checkpoint_goes_through_its_generator():
    module, name = torch.utils.checkpoint, private.CHECKPOINT_GENERATOR
    name = f"{name}_impl" if hasattr(module, f"{name}_impl") else name
    with mock.patch.object(module, name, wraps=getattr(module, name)) as spy:
        checkpoint(torch.sin, torch.ones(2, requires_grad=True), use_reentrant=False)
    assert spy.call_args.args[0] is torch.sin


def test_the_modules_that_keep_no_state_exist():
    assert all(name in sys.modules for name in private.PURE_MODULES)


def test_a_process_group_gives_its_store_and_changes_its_timeout():
    store, cpu = dist.HashStore(), torch.device("cpu")
    dist.init_process_group("gloo", store=store, rank=0, world_size=1, timeout=timedelta(seconds=30))
    try:
        private.default_store().set("key", "value")
        assert private.default_store().check(["key"])
        assert private.group_timeout(dist.group.WORLD, cpu) == timedelta(seconds=30)
        private.set_group_timeout(dist.group.WORLD, cpu, timedelta(seconds=90))
        assert private.group_timeout(dist.group.WORLD, cpu) == timedelta(seconds=90)
        wrapper = nn.parallel.DistributedDataParallel(nn.Linear(1, 1))
        assert not private.is_joined(wrapper)
        with Join([wrapper]):
            assert private.is_joined(wrapper)
    finally:
        dist.destroy_process_group()


@pytest.mark.gpu
def test_a_gpu_can_be_paused_and_tells_its_stream():
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    with torch.cuda.stream(stream := torch.cuda.Stream()):
        assert private.current_stream(0)[0] == stream.stream_id
        start.record()
        private.pause_gpu(10**7)
        end.record()
    private.clear_cublas_workspaces()
    end.synchronize()
    assert start.elapsed_time(end) > 1
