"""Compile the mock's two libraries, and make the environment in which Python starts on them."""

import hashlib
import importlib.metadata
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
FOLDER_VARIABLE, DRY_VARIABLE = "MOCK_GPU_BUILD", "MOCK_GPU_DRY"
LIBRARIES = {"runtime.c": "libmock_cudart.so", "libcuda.c": "libcuda.so.1"}


class Unavailable(Exception):
    """Why the mock cannot run on this machine."""


def is_active():
    """Whether this process runs on the mock."""
    return FOLDER_VARIABLE in os.environ


def environment(dry=False):
    folder = _built()
    path = [str(HERE / "site"), str(ROOT), *filter(None, [os.environ.get("PYTHONPATH")])]
    return os.environ | {
        FOLDER_VARIABLE: str(folder),
        DRY_VARIABLE: str(int(dry)),
        "PYTHONPATH": os.pathsep.join(path),
        # What is compiled or timed on the mock must never reach a real run.
        "AUTOTUNE_CACHE_DIR": str(folder / "timings"),
        "TRITON_CACHE_DIR": str(folder / "triton"),
        "TORCHINDUCTOR_CACHE_DIR": str(folder / "inductor"),
        # These two keep Inductor's programs on the path through Triton's driver, which the mock replaces.
        "TORCHINDUCTOR_USE_STATIC_CUDA_LAUNCHER": "0",
        "TORCHINDUCTOR_COMPILE_THREADS": "1",
    }


def _built():
    """The folder that holds the libraries. They are compiled again whenever a source changes."""
    includes = [f"-I{folder}" for folder in _header_folders()]
    sources = b"".join((HERE / name).read_bytes() for name in LIBRARIES)
    folder = ROOT / "build" / f"mock-gpu-{hashlib.sha256(sources + repr(includes).encode()).hexdigest()[:12]}"
    folder.mkdir(parents=True, exist_ok=True)
    compiler = os.environ.get("CC", "cc")
    for source, library in LIBRARIES.items():
        if (folder / library).exists():
            continue
        draft = folder / f"{library}.{os.getpid()}"  # Test processes may build side by side.
        flags = ["-O1", "-shared", "-fPIC", f"-Wl,-soname,{library}", *includes]
        try:
            done = subprocess.run(
                [compiler, *flags, HERE / source, "-o", draft], capture_output=True, text=True
            )
        except FileNotFoundError:
            raise Unavailable(f"The mock GPU needs a C compiler, and there is no {compiler}.") from None
        if done.returncode:
            raise Unavailable(f"The mock GPU does not compile:\n{done.stderr}")
        draft.replace(folder / library)
    return folder


def _header_folders():
    """The runtime's own headers come first. Triton has the few that their wheel lacks."""
    needs = "The mock GPU needs Linux, Triton, ml-dtypes and a build of torch for CUDA 13"
    if sys.platform != "linux":
        raise Unavailable(f"{needs}; this is {sys.platform}.")
    folders = {"nvidia-cuda-runtime": "nvidia/cu13/include", "triton": "triton/backends/nvidia/include"}
    try:
        importlib.metadata.distribution("ml-dtypes")  # NumPy has no bf16 of its own.
        return [importlib.metadata.distribution(name).locate_file(path) for name, path in folders.items()]
    except importlib.metadata.PackageNotFoundError as error:
        raise Unavailable(f"{needs}; {error.name} is not installed.") from None
