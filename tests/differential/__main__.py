"""The long mode, `python -m tests.differential`. It prints a minimal scenario for each fault.

A scenario is a small model, a forced plan, and actions such as adding hooks, copying the model or switching
modes. All that the model's code sees must match stock's. A fault is printed as a line such as
`check(Scenario(after=(('shallow_clone', 1),)))`, which repeats it after
`from tests.differential.scenario import *`. To cover a new fusion, add a block to `blocks.py`.
"""

import argparse
import gc
import itertools
import re
import time
from collections import Counter

from tests.differential.scenario import Void, check, draw, failure, simplified

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seconds", type=float, default=600)
parser.add_argument("--first-seed", type=int, default=1000)
arguments = parser.parse_args()

gc.freeze()  # Tracing collects garbage, which would otherwise take most of the time.
end, outcomes, known = time.monotonic() + arguments.seconds, Counter(), set()
for seed in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(arguments.first_seed)):
    try:
        check(draw(seed))
        outcomes["passed"] += 1
    except Void:
        outcomes["void"] += 1
    except Exception as error:
        outcomes["failed"] += 1
        # Simplifying is slow, so it is done once for errors that differ only in their numbers.
        if (symptom := re.sub(r"[-+.\de]*\d", "", f"{draw(seed).loop} {error}"[:120])) not in known:
            known.add(symptom)
            scenario = simplified(draw(seed))
            print(f"Seed {seed}: check({scenario})\n    {failure(scenario)!r:.300}", flush=True)
print(f"Seeds {arguments.first_seed} to {seed}: {dict(outcomes)}")
raise SystemExit(bool(outcomes["failed"]))
