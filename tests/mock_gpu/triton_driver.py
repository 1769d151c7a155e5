"""Triton on the mock. Its compiler stops at Triton's own IR, and `ttir.py` runs that.

So the package's launch code and its programs' source run unchanged. What the later stages of the compiler
decide, such as registers, barriers and vector widths, is left to the tests in `driver/`.
"""

from functools import partial
from types import SimpleNamespace

from triton.backends import Backend, backends
from triton.backends.driver import GPUDriver
from triton.backends.nvidia.compiler import CUDABackend
from triton.backends.nvidia.driver import CudaDriver
from triton.runtime import driver

from tests.mock_gpu import runtime

_MOST_THREADS = 1024


def install():
    backends["nvidia"] = Backend(_Compiler, _Driver)
    driver.set_active(_Driver())


class _Compiler(CUDABackend):
    def add_stages(self, stages, options, language):
        super().add_stages(stages, options, language)
        for name in ("ttgir", "llir", "ptx"):
            del stages[name]
        stages["cubin"] = _as_text

    def hash(self):
        return "mock"


def _as_text(module, metadata):
    metadata.update(name=module.get_entry_func_name(), shared=0)
    return module.str_nodebug().encode()


class _Driver(CudaDriver):
    def __init__(self):
        GPUDriver.__init__(self)
        self.launcher_cls = _Launcher
        self.utils = SimpleNamespace(
            load_binary=_load,
            unload_module=lambda module: None,
            get_device_properties=lambda device: {"max_shared_mem": 0},
        )


def _load(name, binary, shared, device):
    """The module, the function, registers, spills and the most threads."""
    from tests.mock_gpu import ttir  # It imports SciPy, which a process without Triton programs can spare.

    return name, ttir.Program(binary.decode()), 0, 0, _MOST_THREADS


class _Launcher:
    def __init__(self, source, metadata):
        self._kinds = list(source.signature.values())

    def __call__(self, x, y, z, stream, program, metadata, launch_metadata, on_enter, on_exit, *arguments):
        pairs = zip(self._kinds, arguments, strict=True)
        values = [
            _address(value) if kind[0] == "*" else value for kind, value in pairs if kind != "constexpr"
        ]
        runtime.card.triton_launches += 1
        if runtime.card.dry:
            runtime.launch(stream, lambda: None, 0)
        elif runtime.is_capturing(stream):
            runtime.launch(stream, partial(program.run, (x, y, z), values), program.moved_bytes(x * y * z))
        else:
            program.run((x, y, z), values)
            runtime.launch(stream, lambda: None, program.moved_bytes(x * y * z))


def _address(pointer):
    if pointer is None or isinstance(pointer, int):
        return pointer or 0
    if not pointer.is_cuda:
        raise ValueError("Pointer argument cannot be accessed from Triton (cpu tensor?)")
    return pointer.data_ptr()
