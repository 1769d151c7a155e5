"""The manual's links lead somewhere, and it names everything that a user can ask for."""

import dataclasses
import inspect
import re
from pathlib import Path

import pytest
import typer

import autotune
from autotune import rewrites
from autotune.cli.app import app
from autotune.patch.reporting import Status
from autotune.recipe.schema import Recipe, Site

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md")), ROOT / "recipes" / "README.md"]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def missing(names, *pages):
    text = "".join((ROOT / "docs" / page).read_text() for page in pages)
    code = " ".join(re.findall(r"`+([^`]+)`+", text))
    return set(names) - set(re.findall(r"[\w-]+", code))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_every_command_and_flag_is_named():
    commands = typer.main.get_command(app).commands
    flags = [name for each in commands.values() for option in each.params for name in option.opts]
    assert not missing([*commands, *(name for name in flags if name.startswith("--"))], "cli.md")


@pytest.mark.parametrize("name", ["tune", "apply", "attach", "AutotuneCallback"])
def test_every_argument_is_named(name):
    assert not missing(inspect.signature(getattr(autotune, name)).parameters, "api.md", "training.md")


def test_every_key_and_field_is_named():
    assert not missing([*Recipe.model_fields, *Site.model_fields], "recipes.md")
    assert not missing((field.name for field in dataclasses.fields(Status)), "api.md")
    assert not missing(rewrites.KINDS, "kernels.md")
