"""Store a recipe, a checkpoint, a study and pickles of patched models, as the installed release writes them.

Run `python -m tests.compatibility.make_fixtures FOLDER` with that release first on the path.
"""

import sys
from pathlib import Path

import torch

import autotune
from tests.compatibility.models import (
    Autoencoder,
    Classifier,
    Net,
    batch,
    doubled,
    loader,
    trainer,
)

PIN = {
    "*": {"layout": "nhwc", "kernel": "numba", "fuse": True},
    "*body.3": {"conv_kernel": "depthwise"},
    "*body.9": {"conv_kernel": "matmul"},
}


def main(folder):
    storage = f"sqlite:///{folder / 'study.db'}"
    recipe = autotune.tune(Net(), batch(), budget=40, pin=PIN, storage=storage)
    recipe.save(folder / "recipe.yaml")
    torch.save(autotune.apply(Net(), recipe), folder / "patched.pt")

    # A hook adds guards to a site, and converted weights add their own records.
    recipe.convert_weights = True
    model = autotune.apply(Net(), recipe)
    handle = model.body[1].register_forward_hook(lambda *_: None)
    with torch.no_grad():
        model(batch())
    handle.remove()
    model.load_state_dict(Net().state_dict())
    torch.save(model, folder / "patched-converted.pt")

    run = trainer([autotune.AutotuneCallback(folder / "lightning.yaml", budget=5, pin=PIN)], epochs=1)
    run.fit(Classifier(), loader())
    run.save_checkpoint(folder / "checkpoint.ckpt")
    for path in folder.glob("*lightning.yaml*"):
        path.unlink()
    store_every_patch(folder)


def store_every_patch(folder):
    """The first release had none of these patches."""
    recipe = with_every_rewrite("32-true", "fp32")
    recipe.save(folder / "autoencoder.yaml")
    model = autotune.apply(Autoencoder(), recipe)
    torch.save(model, folder / "autoencoder.pt")
    torch.save(model.residual, folder / "autoencoder-part.pt")

    recipe.convert_weights = True
    model = autotune.apply(Autoencoder(), recipe, cuda_graphs=True, exclude=["spatial.5"])
    model.norm.register_forward_hook(doubled)
    with torch.no_grad():
        model(batch())
    model.load_state_dict(Autoencoder().state_dict())
    torch.save(model, folder / "autoencoder-hooked.pt")

    recipe = with_every_rewrite("bf16-mixed", "bf16")
    recipe.save(folder / "autoencoder-bf16.yaml")
    torch.save(autotune.apply(Autoencoder(), recipe), folder / "autoencoder-bf16.pt")
    recipe.other_ops = "fp32"
    torch.save(autotune.apply(Autoencoder(), recipe), folder / "autoencoder-other-ops.pt")


def with_every_rewrite(run_precision, precision):
    pin = {"*": PIN["*"] | {"precision": precision}}
    recipe = autotune.tune(
        Autoencoder(),
        lambda model: model.decode(model.encode(batch())).square().mean(),
        precision=run_precision,
        budget=1e-6,
        pin=pin,
    )
    recipe.rewrites = list(recipe.trace.rewrites)
    return recipe


if __name__ == "__main__":
    main(Path(sys.argv[1]))
