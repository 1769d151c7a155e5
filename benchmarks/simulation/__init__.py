"""A simulated GPU, on which the real tuner runs. Its figures are never measurements.

It shows how the tuner spends its budget and which plan it ends with, and says nothing about how fast a kernel
is. `checks.py` has what the tuner must achieve, and `python -m benchmarks.search` shows what each part of the
search earns.

The models have their GPU widths, and run on the CPU on small inputs. A dispatch mode charges each op as if
its feature maps had their GPU size, at the prices in `costs.py`. The host runs ahead of the device until it
needs a result, every live tensor counts against the card's memory, and the noise is seeded. Steps, timed ops
and accuracy checks run once, and later turns replay their record at whatever prices are in force.

Its limits are these:

- All Triton kernels move their bytes at one rate, and an op costs the same alone as inside a step. So the
  cost table is more nearly right here than on a GPU, where caches matter.
- There is no fragmentation, no workspace for cuDNN's search, no limit to the launch queue and no failing
  kernel.
- A graph's replay computes nothing, so the comparison of graphed and eager results always passes.
- `seams.py` and `kernels.py` wrap private functions of the package, and must follow when those are renamed.
"""
