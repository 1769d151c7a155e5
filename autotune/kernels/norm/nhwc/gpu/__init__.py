"""The GPU backend, compiled by Triton. Imported on first use."""
