"""One survey in a fresh process: `python -m autotune.probe.worker DEVICE RANK OUT`."""

import sys
from pathlib import Path

import torch

from autotune.probe.answers import answer_all
from autotune.probe.survey import CELLS

if __name__ == "__main__":
    device, rank, out = sys.argv[1:]
    Path(out).write_bytes(CELLS.dump_json(answer_all(torch.device(device), int(rank))))
