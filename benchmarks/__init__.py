"""Benchmarks, timed by code that shares nothing with the tuner."""
