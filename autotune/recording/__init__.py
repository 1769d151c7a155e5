"""One real step as a list of ops: recording it, playing it, and its dataflow."""

from autotune.recording.player import Observer, Player
from autotune.recording.recorder import Recorder
from autotune.recording.tape import Recording

__all__ = ["Observer", "Player", "Recorder", "Recording"]
