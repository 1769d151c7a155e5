"""Run Python on the mock GPU, with all the processes that it starts.

python -m tests.mock_gpu script.py
python -m tests.mock_gpu -m autotune run --device cuda
python -m tests.mock_gpu --dry script.py    # Computes nothing, so that real sizes fit.
"""

import os
import sys

from tests.mock_gpu import build

dry = sys.argv[1:2] == ["--dry"]
try:
    environment = build.environment(dry=dry)
except build.Unavailable as error:
    sys.exit(str(error))
os.execve(sys.executable, [sys.executable, *sys.argv[1 + dry :]], environment)
