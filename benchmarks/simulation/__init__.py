"""A simulated GPU, on which the real tuner runs. Its figures are never measurements."""
