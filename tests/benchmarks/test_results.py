import pytest
import torch

from benchmarks import chart, contenders, gpu, one_model, results, suite, table
from benchmarks.intervals import Estimate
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


def test_one_model_is_tuned_once_and_timed_against_its_baselines(tmp_path, monkeypatch):
    monkeypatch.setattr(torch.backends.cudnn, "benchmark", False)  # The suite switches it on for good.
    monkeypatch.setattr("benchmarks.blocks.BLOCK_SECONDS", 1e-9)
    options = [
        "--precision=32-true",
        "--budget=0.01",
        "--seconds=0.01",
        "--skip-compile",
        f"--recipes={tmp_path}",
    ]
    settings = suite._settings(suite._parser().parse_args(options))
    found = one_model.measure("tiny", settings)
    assert len(list(tmp_path.glob("tiny-*.yaml"))) == 1
    for name in (found.twin, CONTROL, RECIPE, CONVERTED):
        assert found.entries[name].paired
        assert found.entries[name].loss == pytest.approx(found.entries[found.stock].loss, rel=1e-3)


@pytest.mark.filterwarnings("ignore::autotune.AutotuneWarning")
@pytest.mark.gpu
def test_a_switch_that_stays_eager_is_not_passed_off_as_graphed():
    net = torch.nn.Sequential(torch.nn.Conv2d(3, 3, 1)).cuda()
    net[0].register_forward_hook(lambda *_: None)
    step = contenders.graphed(contenders.uniform((net, (torch.ones(1, 3, 2, 2).cuda(),)), "nchw", "fp32"))
    step()
    with pytest.raises(contenders.NotApplicable, match="has a hook"):
        step()


def test_resuming_skips_the_models_that_are_done(tmp_path, monkeypatch, capsys):
    path, measured = tmp_path / "results.json", []
    collected(cyclegan=model(80)).save(path)
    monkeypatch.setattr("benchmarks.machine.describe", lambda device: MACHINE)
    monkeypatch.setattr(suite, "_run", lambda names, *_: measured.extend(names) or [])
    monkeypatch.setattr(suite.os, "environ", {})
    assert suite.main(["--models=cyclegan,tiny", f"--out={path}", "--resume"]) == 0
    assert measured == ["tiny"] and "| cyclegan |" in capsys.readouterr().out


def test_results_resume_only_in_the_same_setting(tmp_path):
    path, saved = tmp_path / "results.json", collected(cyclegan=model(80))
    saved.save(path)
    assert results.resume(path, MACHINE, "bf16-mixed") == saved
    with pytest.raises(BenchmarkError, match="choose another --out"):
        results.resume(path, MACHINE, "32-true")


def test_the_table_and_the_chart_show_losses_too():
    found = collected(cyclegan=model(125))
    entry = found.models["cyclegan"].entries[RECIPE]
    entry.device_ms, entry.host_ms = 110.0, 40.0
    text = table.report(found, full=True)
    assert "| cyclegan | 2000.0 | 100.0 (nhwc fp32) | 0.80x" in text
    assert "| cyclegan | 90.0 (nchw fp32) | 0.72x" in text
    assert "| cyclegan | recipe | 110.0 | 40.0 | 125.0 |" in text
    heights = [bar.get_height() for bar in chart.draw(found).axes[0].patches]
    assert heights == pytest.approx([0.05, 1, 1 / 0.9, 0.8, 0.8], rel=1e-3)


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
