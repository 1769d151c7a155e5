"""Run captured calls again, forward and backward, without leaving a trace on the model."""
