"""The examples in the docs run as they are written. Only the search is cut short, by a pin."""

import functools
import os
import re
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from pytorch_lightning import Trainer

import autotune
from autotune.cli import main
from autotune.pipeline import tune_example
from tests.callback.modules import QUIET, Classifier, loader
from tests.helpers import NHWC, Convolutions
from tests.training.program import Net, train

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


@pytest.fixture
def follow(tmp_path, monkeypatch):
    """Gives a function that follows a page and returns its variables."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def pinned(model, example, options, progress):
        return tune_example(model, example, replace(options, pin=NHWC | options.pin, budget=1e-6))

    for home in ("pipeline", "pipeline.api", "training.phase"):
        monkeypatch.setattr(f"autotune.{home}.tune_example", pinned)

    def run(page, **given):
        variables = {"__name__": "__main__", **given}
        for language, file, text in BLOCK.findall((ROOT / page).read_text()):
            if language == "console":
                for line in text.splitlines():
                    command(shlex.split(line.removeprefix("$ autotune")))
            elif language == "yaml":
                edit(Path(file), text)
            elif file:
                Path(file).write_text(text)
            else:
                exec(text, variables)
        return variables

    yield run
    sys.modules.pop("project", None)


def command(arguments):
    if arguments[0] == "launch":  # It replaces the process that runs it.
        program = [sys.executable if word == "python" else word for word in arguments[1:]]
        pinned = [sys.executable, "-m", "autotune", "launch", "--pin", "*:layout=nhwc", *program]
        subprocess.run(pinned, env=os.environ | {"PYTHONPATH": str(ROOT)}, check=True, timeout=300)
        return
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    assert stop.value.code in (
        (0, 1) if arguments[0] == "check" else (0,)
    )  # The gain depends on the machine.


def edit(path, text):
    for line in text.splitlines()[1:]:
        key = re.escape(line.partition(":")[0])
        edited, found = re.subn(rf"(?m)^{key}: .*", line, path.read_text(), count=1)
        assert found
        path.write_text(edited)


def test_the_three_ways_in_and_editing_a_recipe(follow, capfd):
    page = follow("docs/getting-started.md")
    assert page["callback"].result.status == page["attachment"].result.status == "tuned"
    with Convolutions() as seen:
        page["model"](page["images"].to(page["device"]))
    assert "nhwc" in seen.layouts and Path("model.pt").exists()
    assert "0.1" in autotune.load("script.yaml").sites
    page["attachment"].detach()

    printed = capfd.readouterr().out
    assert "nhwc at 3/3 sites" in printed and "every choice is within its bound" in printed
    assert [site.layout for site in autotune.load("net.yaml").sites.values()] == ["nhwc", "nchw", "nhwc"]
    assert Path("net.html").exists()


def test_the_readme(follow):
    """Its lines stand in a project that has a Trainer, a model and a script."""
    Path("train.py").write_text("import os; open('request', 'w').write(os.environ['AUTOTUNE_LAUNCH'])")
    page = follow("README.md", Trainer=functools.partial(Trainer, **QUIET, max_epochs=1), model=Net())
    assert "recipe.yaml" in Path("request").read_text()
    page["trainer"].fit(Classifier(), loader())
    Path("recipe.yaml").unlink()
    train(page["model"], 3)
    assert "nhwc" in {site.layout for site in autotune.load("recipe.yaml").sites.values()}
