"""The terminal view and the page."""

import io
import re
from html.parser import HTMLParser

import pytest
from rich.console import Console

from autotune.recipe.summary.words import summary
from autotune.recipe.trace import Boundary, TracedRewrite
from autotune.report.page import render
from autotune.report.terminal import print_recipe
from tests.recipe.samples import interval, make_recipe, timing

AWKWARD = '[/b]:smile:</code>"><script>x</script>{{7*7}}\x1b[2J\u202e'
AWKWARD_SHOWN = '[/b]:smile:</code>"><script>x</script>{{7*7}}\\x1b[2J\\u202e'


class Page(HTMLParser):
    def __init__(self, recipe):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(render(recipe, "r.yaml"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, attribute):
        return [attributes[attribute] for _, attributes in self.tags if attribute in attributes]


def terminal(recipe, width=400):
    output = io.StringIO()
    print_recipe(Console(file=output, width=width, force_terminal=False), recipe, "r.yaml", sites=True)
    return output.getvalue()


def page_text(recipe):
    return Page(recipe).text


def recipe_with_text(text):
    """A recipe with `text` in every place that takes free text."""
    recipe = make_recipe(
        [text],
        notes=[text],
        dropped_plans={text: text},
        left_eager={text: text},
        best_uniform=text,
        timings=[timing("stock", 2), timing(text, 1), timing("recipe", 1)],
        alternatives={text: {text: 1.0, f"{text} 2": text}},
    )
    recipe.model = recipe.environment.device_name = recipe.sites[text].kernel = text
    recipe.environment.flags = recipe.trace.left_alone = {text: text}
    recipe.trace.rewrites, recipe.rewrites = {text: TracedRewrite(kind=text, module=text)}, [text]
    recipe.trace.layers[text].shapes = [text]
    boundary = Boundary(module=text, side="input", forms=[], regions=[], autocast="fp32", reason=text)
    recipe.trace.boundaries = [boundary]
    return recipe


@pytest.mark.parametrize("view", [terminal, page_text, summary, str])
def test_recipe_text_stays_text(view):
    shown = view(recipe_with_text(AWKWARD))
    assert shown.count(AWKWARD_SHOWN) == view(recipe_with_text("ordinary")).count("ordinary") > 0
    assert not {"\x1b", "\u202e"} & set(shown)


def test_recipe_text_adds_no_element_or_attribute():
    def skeleton(text):
        return [(tag, list(attributes)) for tag, attributes in Page(recipe_with_text(text)).tags]

    assert skeleton(AWKWARD) == skeleton("ordinary")


@pytest.mark.parametrize("view", [terminal, page_text])
def test_a_view_has_the_timings_and_the_reasons(view):
    recipe = make_recipe(
        timings=[
            timing("recipe", 50, peak_mb=210),
            timing("uniform nhwc fp32", 900, abandoned=True),
            timing("stock", 100, peak_mb=200),
        ],
        notes=["A note."],
        dropped_plans={"uniform nchw fp32": "needs 1.8 times the memory"},
    )
    recipe.trace.left_alone = {"head.norm": "never ran"}
    shown = " ".join(re.sub(r"(?<=\S)abandoned", " abandoned", view(recipe)).split())
    assert re.search(r"stock 100 98.0 to 102 200 .* > 900 abandoned .* recipe 50.0 49.0 to 51.0 210", shown)
    for expected in (
        "lower bound",
        "A note.",
        "1.8 times the memory",
        "head.norm",
        "never ran",
        "eager mode",
    ):
        assert expected in shown


@pytest.mark.parametrize("view", [terminal, page_text])
def test_a_view_has_gpu_host_and_compiled_times(view):
    recipe = make_recipe(
        timings=[timing("stock", 100, device_ms=41, host_ms=97)],
        compiled_timings=[timing("stock", 60, compile_seconds=35)],
        left_eager={"critic": "it synchronises"},
    )
    shown = " ".join(view(recipe).split())
    assert re.search(r"stock 100 98.0 to 102 41.0 ?97.0 .*stock, compiled 60.0 58.8 to 61.2 35", shown)
    assert re.search("CUDA graph.*critic.*it synchronises", shown)


@pytest.mark.parametrize("view", [terminal, page_text])
@pytest.mark.parametrize("names", [[], ["a"]])
@pytest.mark.parametrize("timings", [[], [timing("stock", 0), timing("recipe", 0)]])
def test_a_recipe_with_little_evidence_is_shown(view, names, timings):
    recipe = make_recipe(
        names,
        status="out of budget",
        timings=timings,
        gain_over_stock=None,
        gain_over_best_uniform=interval(0),
        alternatives={},
    )
    assert "Out of budget" in view(recipe)


def test_the_trainer_line_is_never_wrapped():
    line = 'Trainer(precision="bf16-mixed", callbacks=[autotune.AutotuneCallback("r.yaml")])'
    assert line in terminal(make_recipe(), width=50)


def test_the_page_needs_nothing_else_and_maps_every_site():
    page = Page(make_recipe([f"block.{index}" for index in range(80)]))
    assert not {"script", "link", "img", "iframe"} & {tag for tag, _ in page.tags}
    assert "url(" not in page.text
    assert {link.removeprefix("#") for link in page.values("href")} == set(page.values("id"))
    assert len(page.values("id")) == len(page.values("title")) == 80


def test_the_page_lists_alternatives_and_rejections():
    text = " ".join(page_text(make_recipe()).split())
    assert "nhwc bf16 stock 1.25 ms chosen nchw bf16 stock 2.50 ms before" in text
    assert re.search("Rejected choices.*nhwc fp32 stock.*past the bound.*stem.norm", text)
