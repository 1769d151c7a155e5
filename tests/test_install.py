"""Installed outside the checkout, from a wheel and from a git URL, the command and the three ways in work."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
THREE_WAYS = """
import sys
import pytorch_lightning as pl
import torch
import autotune

assert autotune.__file__.startswith(sys.argv[1])
options = {"budget": 0.001, "pin": {"*": {"layout": "nhwc"}}, "strict": True}
batches = torch.utils.data.DataLoader(torch.randn(6, 3, 8, 8), batch_size=2)


class Module(pl.LightningModule):
    def __init__(self):
        super().__init__()
        self.net = torch.nn.Sequential(torch.nn.Conv2d(3, 4, 3), torch.nn.BatchNorm2d(4))

    def training_step(self, batch):
        return self.net(batch).abs().mean()

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), 0.1)


def train(module):
    optimizer = module.configure_optimizers()
    for batch in batches:
        module.training_step(batch).backward()
        optimizer.step()


callback = autotune.AutotuneCallback("callback.yaml", **options)
pl.Trainer(accelerator="cpu", max_epochs=1, callbacks=[callback]).fit(Module(), batches)
autotune.attach(module := Module(), "attach.yaml", **options)
train(module)
train(Module())
"""


def call(*command, **options):
    process = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


def wheel(source):
    call(sys.executable, "-m", "build", "--wheel", "--no-isolation", source)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    call(*git, "init")
    call(*git, "add", ".")
    call(*git, "commit", "--no-gpg-sign", "--message", "The working tree")
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_installed_package_works(tmp_path, package):
    source, target, work = tmp_path / "source", tmp_path / "target", tmp_path / "work"
    shutil.copytree(CHECKOUT / "autotune", source / "autotune", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / name, source)
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    call(sys.executable, "-m", "pip", "install", *offline, "--target", target, package(source))
    shutil.rmtree(source)

    work.mkdir()
    command, options = (
        target / "bin" / "autotune",
        {"cwd": work, "env": {**os.environ, "PYTHONPATH": str(target)}},
    )
    pinned = ["--recipe", "launch.yaml", "--budget", "0.001", "--pin", "*:layout=nhwc"]
    call(command, "launch", *pinned, "--", sys.executable, "-c", THREE_WAYS, target, **options)
    for way in ("callback", "attach", "launch"):
        assert "net.1: {layout: nhwc" in (work / f"{way}.yaml").read_text()
    call(command, "report", "launch.yaml", **options)
    assert "net.1" in (work / "launch.html").read_text("utf-8")
