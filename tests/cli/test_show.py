"""The commands that only read a recipe."""

import json
import os
import subprocess
import sys

import pytest

from autotune.errors import warn
from autotune.recipe import Recipe
from tests.recipe.samples import make_recipe


@pytest.fixture(autouse=True)
def saved(workdir):
    make_recipe(["größe"]).save("r.yaml")


@pytest.mark.parametrize(
    "arguments", [["--help"], ["run", "--help"], ["show", "r.yaml", "--sites"], ["report", "r.yaml"]]
)
def test_the_real_process_answers_without_heavy_imports(arguments):
    process = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "autotune", *arguments],
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
    )
    assert process.returncode == 0, process.stderr[-2000:]
    imported = {line.rpartition("|")[2].strip() for line in process.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"torch", "numpy", "optuna", "scipy", "numba"}


def test_show_prints_the_table_and_the_trainer_line(cli):
    code, out, err = cli("show", "r.yaml")
    assert (code, err) == (0, "")
    assert "uniform nhwc bf16" in out
    assert 'AutotuneCallback("r.yaml")' in out


def test_json_holds_the_findings_and_the_whole_recipe(cli):
    data = json.loads(cli("show", "r.yaml", "--json").out)
    assert (data["status"], data["steps_to_repay"]) == ("tuned", 800)
    assert Recipe.model_validate(data["recipe"]) == make_recipe(["größe"])


@pytest.mark.parametrize("command", ["show", "report"])
def test_a_missing_recipe_is_one_line_and_status_two(cli, command):
    assert cli(command, "no.yaml") == (
        2,
        "",
        "error: cannot read the recipe no.yaml: No such file or directory\n",
    )


def test_a_warning_is_one_plain_line(cli, monkeypatch):
    def load(path):
        warn("first\nsecond \x1b[2J")
        return make_recipe()

    monkeypatch.setattr("autotune.cli.show.load", load)
    assert cli("show", "r.yaml").err == "warning: first second \\x1b[2J\n"


@pytest.mark.parametrize(("options", "page"), [([], "r.html"), (["--out", "site/a.html"], "site/a.html")])
def test_report_writes_the_page(cli, workdir, options, page):
    assert cli("report", "r.yaml", *options).code == 0
    assert "größe" in (workdir / page).read_text("utf-8")


def test_report_never_replaces_the_recipe(cli, workdir):
    before = (workdir / "r.yaml").read_bytes()
    assert cli("report", "r.yaml", "--out", workdir / "r.yaml").code == 2
    assert (workdir / "r.yaml").read_bytes() == before


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["show", "r.yaml"], ["show", "r.yaml", "--json"], ["--help"]])
def test_output_to_a_full_device_is_one_error(arguments):
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "autotune", *arguments]
        process = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert process.stderr == "error: cannot write the output: No space left on device\n"
    assert process.returncode == 2
