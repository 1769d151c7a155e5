"""A mock GPU, on which `device="cuda"` works in host memory.

`runtime.c` stands in for the CUDA runtime. On it, torch's own allocator, streams, graphs, generator and
autocast rules run for real, and so does autograd's device thread. `aten.py` computes each of torch's CUDA
kernels with its CPU twin, and `ttir.py` runs Triton's programs with NumPy.

The mock has to be loaded before torch, so it needs a process of its own: `python -m tests.mock_gpu` starts
one, and `plugin.py` sends the tests that need a GPU to one. It needs Linux, a C compiler and torch for
CUDA 13, and without them those tests are skipped with the reason.

    pytest -m gpu                               # on a real card if there is one, and otherwise on the mock
    python -m tests.mock_gpu -m autotune run    # any Python command, with the processes that it starts
    python -m tests.mock_gpu --dry script.py    # computes nothing, so real sizes are cheap
    python -m benchmarks.dry_run                # tunes and trains every benchmark model at its GPU size

Mark a test `gpu` to run it there, or `real_gpu("NCCL")` to skip it for what the mock lacks. `plugin.py` has
the fixtures that control the mock's clock and capacity.

The mock has the rules of stream capture and a queue of 1,024 launches. It shows no real time, no race between
streams, none of cuDNN's numerics or workspaces, no NCCL and no second GPU.
"""
