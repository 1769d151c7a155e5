"""The life of one training run: when to record, tuning, the proof on real steps, ranks, files and phases.

The Lightning callback, `attach` and `autotune launch` are shells on it. They say when a step begins and ends.
"""
