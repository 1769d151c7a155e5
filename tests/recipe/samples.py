"""Made-up recipes for the tests of files, reports and commands."""

from autotune.recipe.schema import Recipe


def interval(value, spread=0.02):
    return {"value": value, "low": round(value * (1 - spread), 6), "high": round(value * (1 + spread), 6)}


def timing(name, ms, **extra):
    return {"name": name, "ms": interval(ms), "samples": 12, **extra}


def make_recipe(names=("stem.norm", "body.norm"), **evidence):
    """A recipe that moves each named site to NHWC. Keywords replace parts of its evidence."""
    layers, alternatives = {}, {}
    for index, name in enumerate(names):
        for layer, kind in ((f"{name}:conv", "conv"), (name, "batch")):
            layers[layer] = {
                "site": name,
                "kind": kind,
                "signature": "8",
                "shapes": ["4x8x16x16"],
                "training": True,
                "autocast": "bf16",
                "takes": "nchw bf16",
                "runs": "nchw bf16",
                "gives": "nchw bf16",
                "reads": index,
                "writes": index + 1,
            }
            alternatives[layer] = {
                "nchw bf16 stock": 2.5,
                "nhwc bf16 stock": 1.25,
                "nhwc fp32 stock": "output error 3e-2 is past the bound",
            }
    network = {"module": "", "training": True, "autocast": "bf16", "layout": "nchw", "returns": [None]}
    return Recipe.model_validate(
        {
            "model": "Net",
            "precision": "bf16-mixed",
            "sites": {name: {"layout": "nhwc", "precision": "bf16"} for name in names},
            "environment": {"device": "cpu", "device_name": "Some CPU", "torch": "2.11.0", "threads": 2},
            "evidence": {
                "status": "tuned",
                "gain_over_stock": interval(2.0),
                "gain_over_best_uniform": interval(1.5),
                "best_uniform": "uniform nhwc bf16",
                "timings": [timing("stock", 100), timing("uniform nhwc bf16", 75), timing("recipe", 50)],
                "budget_seconds": 60,
                "tuning_seconds": 40,
                "trials": 9,
                "alternatives": alternatives,
                **evidence,
            },
            "trace": {"layers": layers, "networks": [network]},
        }
    )


def stock_recipe(**evidence):
    """A recipe that changes nothing."""
    untimed = {"gain_over_stock": None, "gain_over_best_uniform": None, "timings": [timing("stock", 100)]}
    return make_recipe(**{**untimed, **evidence}).model_copy(update={"sites": {}})
