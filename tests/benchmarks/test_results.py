import pytest
import torch

from benchmarks import chart, gpu, results, suite, table
from benchmarks.intervals import Estimate
from benchmarks.models import MODELS
from benchmarks.results import (
    CONTROL,
    CONVERTED,
    RECIPE,
    BenchmarkError,
    Entry,
    Machine,
    ModelResult,
    Results,
    Tuning,
)
from benchmarks.targets import judge

MACHINE = Machine(
    device="cpu", name="AMD EPYC 7R13 48-Core Processor", features=["avx2"], threads=2, torch="2.14"
)


def model(recipe_ms, reported=1.0, tuning_seconds=60):
    def entry(group, ms, **more):
        return Entry(group=group, ms=[ms * 0.99, ms * 1.01] * 4, paired=True, **more)

    claim = Estimate(reported, reported - 0.05, reported + 0.05)
    tuning = Tuning(
        status="tuned",
        seconds=tuning_seconds,
        sites=3,
        best_uniform=None,
        gain_over_best_uniform=claim,
        gain_over_stock=None,
    )
    entries = {
        "uniform nchw fp32": entry("uniform", 150),
        "uniform nhwc fp32": entry("uniform", 100),
        "uniform nchw bf16": Entry(group="uniform", ms=[2000]),
        "compile nchw fp32": entry("compile", 90),
        "compile nchw bf16": Entry(group="compile", note="not tried"),
        CONTROL: entry("control", 100),
        RECIPE: entry("recipe", recipe_ms, tuning=tuning),
        CONVERTED: entry("recipe", recipe_ms, tuning=tuning),
    }
    names = {"stock": "uniform nchw bf16", "twin": "uniform nhwc fp32"}
    return ModelResult(title="net", shape=(1, 3, 8, 8), budget=60, seconds=1, entries=entries, **names)


def collected(**models):
    return Results(machine=MACHINE, precision="bf16-mixed", models=models)


def verdict(found, words):
    (one,) = (v for v in judge(found) if words in v.what)
    return one


def test_targets_are_judged_against_the_best_of_each_group():
    found = collected(**dict.fromkeys(MODELS, model(100 / 1.28, reported=1.3)))
    assert verdict(found, "best uniform: all").met is True
    assert verdict(found, "best compile: all").met is False
    assert verdict(found, "best compile: all").measured.startswith("1.15x")
    assert (verdict(found, ": dynunet").met, verdict(found, ": segresnet").met) == (False, True)
    assert verdict(found, "overlaps").met is True


def test_a_partial_run_meets_no_overall_target_but_can_miss_one():
    found = collected(cyclegan=model(30), unet2d=model(120, reported=1.2, tuning_seconds=70))
    assert verdict(found, "best uniform: all").met is None
    assert verdict(found, "significantly slower").measured == "1 of 2; not unet2d"
    assert (verdict(found, "overlaps").met, verdict(found, "overruns").met) == (False, False)


def test_results_resume_only_in_the_same_setting(tmp_path):
    path, saved = tmp_path / "results.json", collected(cyclegan=model(80))
    saved.save(path)
    assert results.resume(path, MACHINE, "bf16-mixed") == saved
    with pytest.raises(BenchmarkError, match="choose another --out"):
        results.resume(path, MACHINE, "32-true")


def test_the_table_and_the_chart_show_losses_too():
    found = collected(cyclegan=model(125))
    assert "| cyclegan | 150.0 | 100.0 (nhwc fp32) | 90.0 (nchw fp32) | 0.80x" in table.report(
        found, full=True
    )
    heights = [bar.get_height() for bar in chart.draw(found).axes[0].patches]
    assert heights == pytest.approx([1 / 1.5, 1, 1 / 0.9, 0.8, 0.8])


def test_hardware_names_become_file_names():
    assert MACHINE.slug == "amd-epyc-7r13"


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--models", "resnet5"], "got 'resnet5'"), (["--budget", "0"], "positive"), ([], "not a result file")],
)
def test_the_suite_refuses_bad_input_and_keeps_the_file(tmp_path, capsys, options, message):
    path = tmp_path / "notes.json"
    path.write_text("mine")
    with pytest.raises(SystemExit):
        suite.main(["--out", str(path), *options])
    assert message in capsys.readouterr().err
    assert path.read_text() == "mine"


def test_the_gpu_command_says_when_there_is_none(monkeypatch, capsys):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(SystemExit):
        gpu.main([])
    assert "no CUDA or ROCm device" in capsys.readouterr().err
