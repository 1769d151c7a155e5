"""The walk-throughs run as they are written. Only the search is cut short, by a pin."""

import re
import shlex
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import autotune
from autotune.cli import main
from autotune.pipeline import tune_example
from tests.helpers import NHWC, Convolutions

PAGES = Path(__file__).parents[1] / "docs" / "walkthroughs"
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

    def run(page):
        variables = {"__name__": "__main__"}
        for language, file, text in BLOCK.findall((PAGES / page).read_text()):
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
    sys.modules.pop("net", None)


def command(arguments):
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


def test_a_lightning_project(follow, capfd):
    results = follow("lightning.md")["callback"].results
    assert {name: result.status for name, result in results.items()} == {
        "training": "loaded",
        "validation": "tuned",
    }
    assert autotune.load("recipe.validation.yaml").inference
    assert "nhwc at 3/3 sites" in capfd.readouterr().out


def test_a_plain_loop(follow):
    page = follow("plain-loop.md")
    assert page["loss"].isfinite() and Path("weights.pt").exists()
    with Convolutions() as seen:
        autotune.apply(page["model"], "recipe.yaml")(page["images"])
    assert "nhwc" in seen.layouts


def test_reusing_and_editing_a_recipe(follow, capfd):
    follow("editing.md")
    assert "every choice is within its bound" in capfd.readouterr().out
    assert [site.layout for site in autotune.load("backbone.yaml").sites.values()] == ["nhwc", "nhwc", "nchw"]
    assert Path("backbone.html").exists()
