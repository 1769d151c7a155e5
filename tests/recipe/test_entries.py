"""What people edit in a recipe, or pin, takes effect or is named in a message."""

import copy
import warnings

import pytest
import torch
import yaml
from torch import nn
from torchvision.ops import FrozenBatchNorm2d

import autotune
from autotune.core.options import Options
from autotune.patch.entries import checked_plan
from autotune.recipe.reading import from_text
from autotune.recipe.writing import to_text
from tests.compatibility.models import PixelNorm
from tests.helpers import FUSED, forced, images, small_net


@pytest.fixture(scope="module")
def tuned():
    return forced(small_net(), images(), FUSED)


@pytest.fixture
def recipe(tuned):
    return copy.deepcopy(tuned)


@pytest.mark.parametrize("last", ["trace", "sites", "rewrites", "evidence"])
def test_no_cut_of_a_reordered_file_changes_what_the_model_returns(recipe, last):
    data = yaml.safe_load(yaml.safe_dump(yaml.safe_load(to_text(recipe))))
    data[last] = data.pop(last)
    lines, expected = yaml.safe_dump(data, sort_keys=False).splitlines(keepends=True), small_net()(images())
    applied = 0
    for count in range(lines.index(f"{last}:\n"), len(lines) + 1):
        try:
            with warnings.catch_warnings(action="ignore"):
                output = autotune.apply(small_net(), from_text("".join(lines[:count]), "r.yaml"))(images())
        except autotune.AutotuneError:
            continue
        torch.testing.assert_close(output, expected, check_stride=True, rtol=1e-4, atol=1e-4)
        applied += 1
    assert applied


def test_a_misspelt_rewrite_is_named_with_its_line(recipe):
    text = to_text(recipe).replace("\n- bias\n", "\n- bais\n")
    line = text.splitlines().index("- bais") + 1
    with pytest.raises(autotune.AutotuneError, match=f"line {line}: rewrite 'bais' .* did you mean 'bias'"):
        from_text(text, "r.yaml")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda recipe: recipe.rewrites.append("bais"), "'bais' under the recipe's rewrites"),
        (lambda recipe: recipe.sites.update({"11": recipe.sites["1"]}), "'11' under the recipe's sites"),
        (lambda recipe: setattr(recipe.sites["6"], "kernel", "nmba"), "'6' asks for the kernel 'nmba'"),
        (
            lambda recipe: vars(recipe.sites["1"]).update(layout="nchw", conv_kernel="matmull"),
            "'1' asks for the conv_kernel 'matmull'",
        ),
    ],
)
def test_apply_names_an_unknown_entry(recipe, edit, message):
    edit(recipe)
    with pytest.raises(autotune.AutotuneError, match=message):
        autotune.apply(small_net(), recipe)


@pytest.mark.parametrize("entry", [{"kernel": "numba"}, {"fuse": True}, {"norm_layout": "nchw"}])
def test_a_key_for_a_norm_on_a_site_without_one_warns(recipe, entry):
    vars(recipe.sites["6"]).update(entry)
    with pytest.warns(autotune.AutotuneWarning, match=f"{next(iter(entry))} of site '6', which has no norm"):
        autotune.apply(small_net(), recipe)


@pytest.mark.parametrize("pin", [{"6": {"kernel": "nmba"}}, {"1": {"layout": "nchw", "conv_kernel": "nmba"}}])
def test_tune_and_apply_refuse_a_misspelt_pin_alike(recipe, pin):
    with pytest.raises(autotune.AutotuneError, match="got 'nmba'") as tuning:
        forced(small_net(), images(), pin)
    with pytest.raises(autotune.AutotuneError) as applying:
        autotune.apply(small_net(), recipe, pin=pin)
    assert str(applying.value) == str(tuning.value)


@pytest.mark.filterwarnings("ignore:A pin has changed the recipe")
@pytest.mark.parametrize(
    "norm",
    [FrozenBatchNorm2d(8), PixelNorm(8, centred=True), nn.BatchNorm2d(8).eval(), nn.GroupNorm(2, 8)],
    ids=lambda norm: type(norm).__name__,
)
def test_a_kernels_name_means_the_same_to_tune_to_apply_and_in_a_file(norm):
    def ops(recipe, **options):
        patched = autotune.apply(copy.deepcopy(model), recipe, **options)
        patched(images())
        with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CPU]) as profile:
            patched(images())
        return {event.key for event in profile.key_averages()}

    model, pin = nn.Sequential(nn.Conv2d(3, 8, 1, bias=False), norm), {"1": {"kernel": "numba"}}
    pinned, plain = forced(model, images(), pin), forced(model, images())
    plain.sites["1"].kernel, plain.sites["1"].fuse = "stock", pinned.sites["1"].fuse
    plain.sites["1"].layout, plain.sites["1"].norm_layout = pinned.sites["1"].layout, "nchw"
    assert pinned.sites["1"].kernel.startswith("numba")
    assert ops(plain, pin=pin) == ops(pinned) != ops(plain)
    plain.sites["1"].kernel, plain.sites["1"].norm_layout = "numba", "nhwc"
    assert ops(plain) == ops(pinned)


@pytest.mark.parametrize("former", ["triton_wide", "triton_fine"])
def test_a_former_name_of_the_triton_kernel_stands_for_it(recipe, former):
    stored = from_text(to_text(recipe).replace("kernel: numba", f"kernel: {former}"), "r.yaml")
    assert stored.sites["1"].kernel == former
    assert checked_plan(stored).choices["1"].kernel == "triton"
    assert Options(pin={"*": {"kernel": former}}).pin == {"*": {"kernel": "triton"}}
