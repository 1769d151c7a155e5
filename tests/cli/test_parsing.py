import pytest

from autotune import AutotuneError
from autotune.cli.parsing import parse_args, parse_blocks, parse_input, parse_pins


@pytest.mark.parametrize("text", ["16,3,8", "16x3x8", "(16, 3, 8)", "[16,3,8,]", "16 3 8"])
def test_shapes_as_people_type_them(text):
    assert parse_input(text) == ((16, 3, 8), None)


@pytest.mark.parametrize("text", ["", "16,,3", "0,3", "-1,3", "1.5", "N,3"])
def test_a_bad_shape_is_refused(text):
    with pytest.raises(AutotuneError, match="--input must be"):
        parse_input(text)


def test_arguments_are_literals_or_text():
    items = ["a=1", "b=0.5", "c=true", "d=None", "e=[1, 2]", "f=relu", "g=x=y", "h='1'", "i=print(1)"]
    assert list(parse_args(items).values()) == [1, 0.5, True, None, [1, 2], "relu", "x=y", "1", "print(1)"]


def test_pins_of_one_pattern_add_up():
    assert parse_pins(["a.*:layout=nhwc, precision=fp32", "a.*:fuse=true"]) == {
        "a.*": {"layout": "nhwc", "precision": "fp32", "fuse": True}
    }


def test_blocks_of_one_pattern_add_up():
    assert parse_blocks(["InstanceNorm:fp16", "a.*:fp16,bf16", "InstanceNorm:bf16"]) == {
        "InstanceNorm": ["fp16", "bf16"],
        "a.*": ["fp16", "bf16"],
    }


@pytest.mark.parametrize(
    ("parse", "items", "option"),
    [
        (parse_args, ["width"], "--arg"),
        (parse_args, ["a=1", "a=2"], "--arg"),
        (parse_pins, ["layout=nhwc"], "--pin"),
        (parse_pins, ["*:nhwc"], "--pin"),
        (parse_pins, ["*:layout=nhwc", "*:layout=nchw"], "--pin"),
        (parse_blocks, ["fp16"], "--block"),
        (parse_blocks, ["InstanceNorm:"], "--block"),
    ],
)
def test_a_malformed_option_is_named(parse, items, option):
    with pytest.raises(AutotuneError, match=option):
        parse(items)
