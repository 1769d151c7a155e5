"""A mock GPU, on which `device="cuda"` works in host memory. See docs/mock-gpu.md.

`runtime.c` stands in for the CUDA runtime. On it, torch's own allocator, streams, graphs, generator and
autocast rules run for real, and so does autograd's device thread. `aten.py` computes each of torch's CUDA
kernels with its CPU twin, and `ttir.py` runs Triton's programs with NumPy.

The mock has to be loaded before torch, so it needs a process of its own: `python -m tests.mock_gpu` starts
one, and `plugin.py` sends the tests that need a GPU to one.
"""
