"""Recipes as people edit them."""

import codecs
import json
import os
import re

import pytest
import yaml

from autotune import AutotuneError
from autotune.plan import Choice
from autotune.recipe import load
from autotune.recipe.reading import from_text
from autotune.recipe.writing import to_text
from tests.recipe.samples import make_recipe

RECIPE = make_recipe(["stem.norm", "größe"])
TEXT = to_text(RECIPE)
SITE = "stem.norm: {layout: nhwc, precision: bf16}"


def edited(old, new):
    assert old in TEXT
    return TEXT.replace(old, new, 1)


def refusal(text):
    with pytest.raises(AutotuneError) as caught:
        from_text(text, "r.yaml")
    return str(caught.value)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
def test_encodings_and_line_ends_read_the_same(tmp_path, mark, encoding, newline):
    (tmp_path / "r.yaml").write_bytes(mark + TEXT.replace("\n", newline).encode(encoding))
    assert load(tmp_path / "r.yaml") == RECIPE


@pytest.mark.parametrize(
    "site",
    [
        "stem.norm: {layout: NHWC, precision: BF16}",
        "stem.norm: {layout: channels_last, precision: bfloat16}",
        "stem.norm: {precision: torch.bfloat16, layout: torch.channels_last}  # mine",
        "'stem.norm':\n    layout: \"nhwc\"\n    precision: bf16\n    kernel: stock\n    fuse: no",
        "stem.norm: {layout: nhwc, precision: bf16, norm_layout: null, norm_precision: ~}",
    ],
)
def test_other_spellings_read_the_same(site):
    assert from_text(edited(SITE, site), "r.yaml") == RECIPE


@pytest.mark.parametrize("word", ["fp16", "float16", "half", "Half"])
def test_spellings_of_fp16(word):
    recipe = from_text(edited(SITE, SITE.replace("bf16", word)), "r.yaml")
    assert recipe.sites["stem.norm"].precision == "fp16"


@pytest.mark.parametrize("rewrite", [yaml.safe_dump, json.dumps])
def test_a_file_that_another_tool_reordered_reads_the_same(rewrite):
    assert from_text(rewrite(yaml.safe_load(TEXT), sort_keys=True), "r.yaml") == RECIPE


@pytest.mark.parametrize("other", ["*mine", "{<<: *mine}", "{layout: nhwc, <<: [*mine]}"])
def test_anchors_and_merges_work(other):
    text = edited(SITE, SITE.replace("{", "&mine {"))
    text = text.replace("größe: {layout: nhwc, precision: bf16}", f"größe: {other}")
    assert from_text(text, "r.yaml") == RECIPE


@pytest.mark.parametrize("name", ["0", "1.10", "1.1", "010", "1e3", "1_0", "on", "no", "true", "2020-01-01"])
def test_a_name_keeps_its_spelling_without_quotes(name):
    recipe = make_recipe([name])
    text = to_text(recipe)
    assert f"'{name}'" in text
    assert from_text(text.replace(f"'{name}'", name), "r.yaml") == recipe


@pytest.mark.parametrize("name", ["", "null", "~", "<<"])
def test_names_that_yaml_reserves_survive(name):
    assert list(from_text(to_text(make_recipe([name])), "r.yaml").sites) == [name]


def test_deleted_sites_run_stock():
    recipe = from_text(re.sub(r"(?m)^  .*\{layout: nhwc.*\n", "", TEXT), "r.yaml")
    assert set(recipe._plan().choices.values()) == {Choice("nchw", "bf16")}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            "{layout: nhwc",
            "{layuot: nhwc",
            "unknown key 'layuot' in sites > stem.norm; did you mean 'layout'?",
        ),
        ("{layout: nhwc", "{layout:nhwc", "put a space after the colon"),
        ("{layout: nhwc", "{colour: red, layout: nhwc", "delete it or use one of layout, precision"),
        (
            "{layout: nhwc",
            "{layout: nhcw",
            "unknown value 'nhcw' in sites > stem.norm > layout; use 'nchw' or",
        ),
        ("precision: bf16}", "precision: bfloat}", "did you mean 'bfloat16'?"),
        ("precision: bf16}", "precision: }", "no value in sites > stem.norm > precision"),
        ("{layout: nhwc, ", "{", "the key 'layout' is missing in sites > stem.norm"),
        ("bf16}", "bf16, fuse: maybe}", "expected true or false"),
        (SITE, "stem.norm: nhwc", "expected a mapping"),
        (
            "stem.norm: {l",
            "stem.nrom: {l",
            "site 'stem.nrom' is not a traced layer; did you mean 'stem.norm'?",
        ),
        ("{layout: nhwc", "{layout: nchw, layout: nhwc", "duplicate key 'layout'"),
        ("größe: {layout", "'stem.norm': {layout", "duplicate key 'stem.norm', also on line"),
        ("model: Net", "modle: Net", "did you mean 'model'?"),
        ("threads: 2", "treads: 2", "did you mean 'threads'?"),
        ("{value: 2.0", "{valeu: 2.0", "did you mean 'value'?"),
        ("samples: 12", "sample: 12", "did you mean 'samples'?"),
        ("takes: nchw bf16", "takes: nchw", "such as 'nhwc bf16'"),
        ("takes: nchw bf16", "takes: nchw bf17", "unknown value 'bf17'"),
        ("{value: 2.0", "{value: .nan", "expected a finite number"),
        ("{value: 2.0", "{value: inf", "expected a finite number"),
        ("{value: 2.0", "{value: -2.0", "not negative"),
        ("trials: 9", "trials: -9", "not negative"),
        ("stock: 2.5", "stock: -2.5", "not negative"),
        ("stock: 2.5", "stock: .inf", "expected a finite number"),
        ("format: 3", "format: 4", "format 4 is newer than this autotune, which reads format 3; upgrade"),
        ("format: 3", "format: one", "expected `format: 3`, found 'one'"),
        (f"  {SITE}", f"\t{SITE}", "indent with spaces, not tabs"),
        ("model: Net", "model: N\x07et", "is not allowed in YAML"),
        ("model: Net", "model: *nowhere", "has no complete &nowhere"),
        ("model: Net", "[model]: Net", "a key must be a name"),
    ],
)
def test_a_fault_is_reported_with_file_line_and_fix(old, new, expected):
    line = TEXT[: TEXT.index(old)].count("\n") + 1
    message = refusal(edited(old, new))
    assert message.startswith(f"r.yaml, line {line}: ")
    assert expected in message
    assert "\n" not in message


def test_several_faults_are_reported_together():
    message = refusal(TEXT.replace("layout: nhwc", "layout: wide"))
    assert [("'wide'" in line) for line in message.splitlines()] == [True, True]


def test_a_newer_format_is_named_whatever_else_it_holds():
    assert "newer" in refusal("format: 7\nplans: []\n")


def test_two_recipes_in_one_file_are_refused():
    assert "second YAML document" in refusal(f"{TEXT}---\n{TEXT}")


def test_a_merge_conflict_is_named():
    conflict = f"<<<<<<< HEAD\n  {SITE}\n=======\n  {SITE}\n>>>>>>> other"
    assert "resolve the merge conflict" in refusal(edited(f"  {SITE}", conflict))


def test_what_a_web_page_adds_is_named():
    assert "Markdown fence" in refusal(f"```yaml\n{TEXT}```\n")
    assert "no-break spaces" in refusal(edited("format: 3", "format:\u00a03"))


def test_a_tag_is_never_run(tmp_path):
    folder = tmp_path / "made"
    assert "plain data" in refusal(edited("Net", f"!!python/object/apply:os.mkdir ['{folder}']"))
    assert not folder.exists()


def test_a_cut_at_any_byte_is_detected_or_harmless(tmp_path):
    recipe, path = make_recipe(["größe"]), tmp_path / "r.yaml"
    recipe.save(path)
    without_last_newline = path.stat().st_size - 1
    os.truncate(path, without_last_newline)
    assert load(path) == recipe
    for size in reversed(range(without_last_newline)):
        os.truncate(path, size)
        with pytest.raises(AutotuneError, match="cut short"):
            load(path)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (None, "No such file"),
        (b"PK\x03\x04\x80\xff\xfe binary", "not UTF-8 text"),
        (TEXT.encode("latin-1"), "save it as UTF-8"),
        (b"trainer:\n  max_epochs: 3\n", "not a recipe"),
        (b"- 1\n", "not a recipe"),
    ],
    ids=["missing", "binary", "latin-1", "config", "list"],
)
def test_a_file_that_is_no_recipe_is_named(tmp_path, content, expected):
    if content is not None:
        (tmp_path / "r.yaml").write_bytes(content)
    with pytest.raises(AutotuneError, match=rf"r\.yaml.*{expected}"):
        load(tmp_path / "r.yaml")
