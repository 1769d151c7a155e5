"""The GPU backend, compiled by Triton. It uses no atomics, so its results are reproducible."""
