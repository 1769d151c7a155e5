"""DDP with two gloo ranks, and the strategies that are refused."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import pytorch_lightning as pl
import torch
from pytorch_lightning import strategies

import autotune
from autotune import AutotuneError
from tests.callback.modules import QUIET, Classifier, assert_close, assert_identical, fit, forcing, loader
from tests.callback.two_ranks import TIMEOUT

LOOPBACK = {"MASTER_ADDR": "127.0.0.1", "GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}
FROM_THE_SECOND_STEP = [False, True, True, True]


def launch(folder):
    root = str(Path(__file__).parents[2])
    variables = {**os.environ, **LOOPBACK, "PYTHONPATH": root}
    command = [sys.executable, "-m", "tests.callback.two_ranks"]
    with subprocess.Popen(command, cwd=folder, env=variables, start_new_session=True) as script:
        try:
            assert script.wait(400) == 0
        except subprocess.TimeoutExpired:
            os.killpg(script.pid, signal.SIGKILL)
            raise
    return [torch.load(folder / f"rank{rank}.pt") for rank in (0, 1)]


def check_one_recipe(seen):
    assert (seen["tuned"]["status"], seen["tuned"]["nhwc"]) == ("tuned", FROM_THE_SECOND_STEP)
    assert (seen["loaded"]["status"], seen["loaded"]["nhwc"]) == ("loaded", [True] * 4)
    for name in ("tuned", "loaded"):
        assert seen[name]["recipe"] == Path("disk0/recipe.yaml").read_text()
        assert seen[name]["said"] == []
        assert_close(seen[name]["state"], seen["stock"]["state"])
    assert not Path("disk1").exists()


def check_failures(seen, rank):
    causes = {"first fails": "broken here", "second fails": "On rank 1"}
    for name, cause in causes.items():
        assert (seen[name]["status"], seen[name]["nhwc"]) == ("failed", [False] * 4)
        assert [cause in message for message in seen[name]["said"]] == [True] * (rank == 0)
    for name in ("first fails", "second fails"):
        assert_identical(seen[name]["state"], seen["stock"]["state"])


def check_collectives(seen):
    tuned, stock = seen["collectives"], seen["collectives in stock"]
    assert (tuned["status"], tuned["nhwc"]) == ("tuned", FROM_THE_SECOND_STEP)
    assert tuned["collectives"] == stock["collectives"] == (4, 4)
    assert_close(tuned["state"], stock["state"])


def check_converted_weights(seen):
    ordinary = seen["fused"]["strides"][0]
    late, converted = seen["converted late"], seen["converted"]
    assert late["strides"] == [ordinary] * 4 and late["nhwc"] == FROM_THE_SECOND_STEP
    assert ["Weights keep their layout" in message for message in late["said"]] == [True]
    assert ordinary not in converted["strides"] and converted["said"] == []
    for run in (late, converted):
        assert_close(run["state"], seen["fused"]["state"])
        assert run["final strides"] == ordinary

    never, before, after = (seen[f"by hand, {when}"] for when in ("never", "before", "after"))
    assert before["strides"] != never["strides"] == after["strides"]
    assert ["Delete the wrapper first" in message for message in before["said"]] == [True]
    assert ["Weights keep their layout" in message for message in after["said"]] == [True]
    for run in (before, after):
        assert_close(run["state"], never["state"])


def check_a_cold_start(seen):
    assert seen["loaded"]["caches"] == ["triton", "triton"]
    assert seen["timeout afterwards"] == TIMEOUT


def check_later_phases(seen):
    phases = seen["phases"]
    assert phases["nhwc"][5:] == [True] * 3 and phases["evaluation"] == [False, True]
    assert phases["strides"] == phases["strides"][:1] * 8 and phases["said"] == []
    assert_close(phases["state"], seen["thawed"]["state"])


def check_sync_batchnorm(seen):
    synchronised = seen["sync stock"]["state"]
    with pytest.raises(AssertionError):
        assert_close({"": synchronised["net.0.weight"]}, {"": seen["stock"]["state"]["net.0.weight"]})
    for name in ("sync tuned", "sync loaded"):
        assert seen[name]["nhwc"][-1]
        assert_close(seen[name]["state"], synchronised)


def check_attach(seen):
    for name, status, stock_steps in (("before", "tuned", 2), ("after", "tuned", 2), ("again", "loaded", 1)):
        run = seen[f"attached {name}"]
        assert (run["status"], run["fused"]) == (status, [False] * stock_steps + [True] * (12 - stock_steps))
        assert_close(run["state"], seen["attached never"]["state"])
    losing = seen["losing"]
    assert (losing["status"], losing["fused"][2], losing["fused"][-3:]) == ("no gain", True, [False] * 3)
    assert seen["interrupted"]


def test_subprocess_launch(tmp_path):
    """One launch for all scenarios, since starting the ranks takes longer than any of them."""
    for rank, seen in enumerate(launch(tmp_path)):
        check_one_recipe(seen)
        check_failures(seen, rank)
        check_collectives(seen)
        check_converted_weights(seen)
        check_a_cold_start(seen)
        check_later_phases(seen)
        check_sync_batchnorm(seen)
        check_attach(seen)


class Reporting(Classifier):
    def on_train_end(self):
        spy, callback = self.trainer.callbacks[:2]
        torch.save((spy.nhwc, callback.state_dict()["recipe"]), f"rank{self.global_rank}.pt")


def test_spawn_launch_hands_the_result_back():
    os.environ.update(LOOPBACK)
    fit(Reporting(), callback := forcing(), data=loader(8), devices=2, strategy="ddp_spawn")
    text = Path("recipe.yaml").read_text()
    assert [torch.load(f"rank{rank}.pt") for rank in (0, 1)] == [(FROM_THE_SECOND_STEP, text)] * 2
    assert callback.result.status == "tuned"
    assert callback.result.recipe.sites == autotune.load("recipe.yaml").sites


@pytest.mark.parametrize("name", ["FSDPStrategy", "DeepSpeedStrategy", "ModelParallelStrategy"])
def test_sharding_strategies_are_refused_in_setup(name):
    """They need a GPU or a further package to start, so a bare instance stands in for a started one."""
    callback = forcing()
    trainer = pl.Trainer(callbacks=[callback], **QUIET)
    subclass = type(f"My{name}", (getattr(strategies, name),), {"world_size": 1})
    trainer._accelerator_connector.strategy = object.__new__(subclass)
    with pytest.raises(AutotuneError, match=f"not with My{name}"):
        callback.setup(trainer, Classifier(), "fit")


def test_mps_is_refused_by_name():
    trainer = pl.Trainer(callbacks=[callback := forcing()], **QUIET)
    trainer._accelerator_connector.strategy = strategies.SingleDeviceStrategy("mps")
    with pytest.raises(AutotuneError, match="not on mps"):
        callback.setup(trainer, Classifier(), "fit")
