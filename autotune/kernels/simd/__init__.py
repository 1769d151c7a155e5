"""What the CPU kernels share: vectors, pointers, compilation and threads."""
