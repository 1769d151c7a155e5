"""What each convolution kernel is worth in a whole step: a shipped recipe, with the kernel and without.

python -m benchmarks.conv_kernels recipes/mobilenet_v3_large-amd-epyc.yaml --seconds 20
"""

import argparse
import copy
from functools import partial
from pathlib import Path

import torch

import autotune
from autotune.kernels.conv import CONV_KERNELS
from benchmarks.contenders import RUN_PRECISIONS, Contender
from benchmarks.intervals import paired_ratios, typical
from benchmarks.models import ALL_MODELS, Case
from benchmarks.race import Race


def without(kernel: str | None, case: Case, path: Path) -> Contender:
    recipe = autotune.load(path)
    for site in recipe.sites.values():
        if site.conv_kernel == kernel:
            site.conv_kernel = "stock"
    model = autotune.apply(copy.deepcopy(case[0]), recipe)
    return Contender(model, case[1], RUN_PRECISIONS[recipe.precision])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recipes", nargs="+", type=Path, help="Files whose names begin with a model's.")
    parser.add_argument("--seconds", type=float, default=20)
    arguments = parser.parse_args()
    for path in arguments.recipes:
        name = path.name.partition("-")[0]
        case, race = ALL_MODELS[name].build(), Race(torch.device("cpu"))
        race.enter("all", "recipe", partial(without, None, case, path))
        for kernel in CONV_KERNELS:
            race.enter(f"no {kernel}", "recipe", partial(without, kernel, case, path))
        race.run(arguments.seconds)
        for kernel in CONV_KERNELS:
            gain = typical(paired_ratios(race.entries[f"no {kernel}"].ms, race.entries["all"].ms))
            print(f"{name}: {gain.text()} as fast with {kernel} as without")


if __name__ == "__main__":
    main()
