"""Norm kernels that read and write NHWC, and can compute the activation that follows."""
