"""Helpers for devices, tensors and modules that several stages use."""
