"""The CPU backend, compiled by Numba. Imported on first use."""
