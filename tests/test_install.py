"""Installed outside the checkout, from a wheel and from a git URL, the command works."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
# Imported by the run itself, so it reports the copy of the package that the run uses.
FACTORY = """
import pathlib
import autotune
from autotune.cli.builtin import MobileUNet as build

pathlib.Path("origin.txt").write_text(autotune.__file__)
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
def test_the_installed_command_tunes_and_reports(tmp_path, package):
    source, target, work = tmp_path / "source", tmp_path / "target", tmp_path / "work"
    shutil.copytree(CHECKOUT / "autotune", source / "autotune", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / name, source)
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    call(sys.executable, "-m", "pip", "install", *offline, "--target", target, package(source))
    shutil.rmtree(source)

    work.mkdir()
    (work / "net.py").write_text(FACTORY)
    command, options = (
        target / "bin" / "autotune",
        {"cwd": work, "env": {**os.environ, "PYTHONPATH": str(target)}},
    )
    arguments = ["net.py:build", "--arg", "width=4", "--input", "2,3,16,16", "--budget", "2", "--json"]
    result = json.loads(call(command, "run", *arguments, **options))
    assert Path((work / "origin.txt").read_text()).is_relative_to(target)
    assert "stem.1" in result["recipe"]["trace"]["layers"]
    call(command, "report", "recipe.yaml", **options)
    assert "stem.1" in (work / "recipe.html").read_text("utf-8")
