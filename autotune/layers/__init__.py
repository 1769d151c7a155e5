"""The kinds of layer that can be tuned."""
