"""The kernels that compute a norm."""
