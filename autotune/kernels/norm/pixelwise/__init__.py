"""What the NHWC kernels share in which each pixel is independent, so that a norm is one pass each way."""
