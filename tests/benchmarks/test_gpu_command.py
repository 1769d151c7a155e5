"""`python -m benchmarks.gpu` has to work the first time that someone runs it on a card."""

import pytest
import torch

from benchmarks import gpu, results
from benchmarks.blocks import TRIAL_BLOCK_SECONDS
from benchmarks.race import Race
from benchmarks.results import CONTROL, CONVERTED, GRAPHED, GRAPHED_SWITCH, RECIPE


@pytest.mark.gpu
def test_the_whole_command_runs_and_a_failing_stage_loses_no_other_result(tmp_path, capsys):
    (failing := tmp_path / "test_failing.py").write_text(
        "import pytest, torch\n"
        "@pytest.mark.gpu\n"
        "def test_it():\n"
        "    assert torch.ones(1, device='cuda').item() == 2\n"
    )
    out = tmp_path / "out"
    options = ["--small", "--skip-compile", "--models=tiny", "--budget=1", "--seconds=0.01"]
    assert gpu.main([f"--out={out}", f"--tests={failing}", *options]) == 1
    printed = capsys.readouterr().out
    for row in ("| tests | failed with status 1 |", "| kernels | passed |", "| suite | passed |"):
        assert row in printed, printed
    assert "assert 1.0 == 2" in (out / "tests.log").read_text()
    assert "(triton)" in (out / "kernels.log").read_text()
    assert "Over that, graphed" in printed and len(list(out.glob("tiny-*.yaml"))) == 1

    found = results.load(out / "suite.json").models["tiny"]
    for name in (found.twin, CONTROL, RECIPE, CONVERTED, GRAPHED_SWITCH, GRAPHED):
        entry = found.entries[name]
        assert entry.paired and entry.device_ms > 0 and entry.host_ms > 0
        assert entry.loss == pytest.approx(found.entries[found.stock].loss, rel=0.02)


def test_a_misspelt_option_is_refused_before_any_stage_runs(capsys):
    with pytest.raises(SystemExit):
        gpu.main(["--models=resnet5"])
    assert "got 'resnet5'" in capsys.readouterr().err


def test_a_contender_that_fails_in_the_rounds_loses_only_its_own_result():
    race, has_begun = Race(torch.device("cpu"), TRIAL_BLOCK_SECONDS), False

    def fragile():
        if has_begun:
            raise torch.OutOfMemoryError("no room beside the others")
        return torch.ones(())

    race.enter("steady", "uniform", lambda: lambda: torch.ones(()))
    race.enter("fragile", "recipe", lambda: fragile)
    has_begun = True
    race.run(0.001)
    assert race.entries["steady"].paired
    assert race.entries["fragile"].note.startswith("failed") and not race.entries["fragile"].ms
