"""Resuming, stale recipes, and jobs that share a path."""

import multiprocessing
import pickletools
import threading
import zipfile
from pathlib import Path
from unittest import mock

import pytest
import torch

import autotune
from autotune import AutotuneCallback, AutotuneError
from autotune.patch.api import is_patched
from autotune.patch.install import install
from autotune.recipe.writing import to_text
from autotune.training.recipe_file import RecipeFile
from tests.callback.modules import (
    Classifier,
    Fused,
    assert_close,
    assert_identical,
    fit,
    forcing,
    loader,
    network,
    notices,
    trained,
)
from tests.helpers import forced, images
from tests.recipe.samples import stock_recipe


def first_epoch(**options):
    fit(Fused(), forcing(**options)).save_checkpoint("first.ckpt")


def names_in(checkpoint):
    """The modules that unpickling would import."""
    with zipfile.ZipFile(checkpoint) as archive:
        data = archive.read(next(name for name in archive.namelist() if name.endswith("data.pkl")))
    return {name.split(".")[0].split()[0] for op, name, _ in pickletools.genops(data) if op.name == "GLOBAL"}


@pytest.mark.parametrize("convert_weights", [False, True])
@pytest.mark.parametrize("then", ["the same", "no file", "another", "none"])
def test_resuming_with_fused_adamw_matches_an_unbroken_run(then, convert_weights, monkeypatch):
    first_epoch(convert_weights=convert_weights)
    if then == "no file":
        Path("recipe.yaml").unlink()
    elif then == "another":
        pin = {"3": {"layout": "nhwc"}}
        forced(network(), images(), pin, convert_weights=not convert_weights).save("recipe.yaml")
    monkeypatch.delattr("autotune.training.phase.tune_example")
    module, callbacks = Fused(), [] if then == "none" else [AutotuneCallback(retune="always", strict=True)]
    with notices() as said:
        trainer = fit(module, *callbacks, ckpt_path="first.ckpt", max_epochs=2)
    assert_close(module.state_dict(), trained(Fused(), max_epochs=2))
    assert trainer.spy.nhwc == [then != "none"] * 4
    assert [callback.result.status for callback in callbacks] == ["loaded"] * len(callbacks)
    assert ["The file wins" in message for message in said] == [True] * (then == "another")
    if then == "another":
        assert callbacks[0].result.recipe.sites == autotune.load("recipe.yaml").sites


def test_a_checkpoint_is_plain_data():
    first_epoch()
    saved = torch.load("first.ckpt", weights_only=True)["callbacks"]["AutotuneCallback"]
    assert saved == {"recipe": Path("recipe.yaml").read_text()}
    assert "torch" in names_in("first.ckpt") and "autotune" not in names_in("first.ckpt")


class Saving(Classifier):
    def __init__(self, net):
        super().__init__(net)
        self.save_hyperparameters(logger=False)

    def on_train_epoch_end(self):
        self.trainer.save_checkpoint("first.ckpt")


def test_a_network_among_the_hyperparameters_is_saved_without_the_recipe():
    module = Saving(network())
    spy = fit(module, forcing(convert_weights=True), max_epochs=2).spy
    assert all(spy.nhwc[1:]) and spy.strides[-1] == spy.strides[1] != spy.strides[0]
    assert "autotune" not in names_in("first.ckpt")
    saved = torch.load("first.ckpt", weights_only=False)["hyper_parameters"]["net"]
    assert_identical(saved.state_dict(), module.net.state_dict())


def test_disable_turns_everything_off_but_keeps_the_checkpoints_recipe(monkeypatch):
    first_epoch()
    monkeypatch.setenv("AUTOTUNE_DISABLE", "1")
    assert not any(fit(Classifier(), forcing("other.yaml")).spy.nhwc)
    assert not Path("other.yaml").exists()
    trainer = fit(Fused(), callback := forcing(), ckpt_path="first.ckpt", max_epochs=2)
    assert (trainer.spy.nhwc, callback.result) == ([False] * 4, None)
    trainer.save_checkpoint("second.ckpt")
    monkeypatch.delenv("AUTOTUNE_DISABLE")
    assert all(fit(Fused(), forcing("other.yaml"), ckpt_path="second.ckpt", max_epochs=3).spy.nhwc)


def move_elsewhere():
    recipe = autotune.load("recipe.yaml")
    recipe.environment.device_name, recipe.environment.torch = "Another GPU", "1.0"
    recipe.save("recipe.yaml")


def test_by_default_a_stale_recipe_applies_and_each_difference_is_named():
    first_epoch()
    move_elsewhere()
    with notices() as said:
        trainer = fit(Fused(), callback := forcing(), data=loader(size=16), precision="bf16-mixed")
    assert callback.result.status == "loaded" and all(trainer.spy.nhwc)
    for difference in ("Another GPU", "torch was 1.0", "32-true, now bf16-mixed", "now 4x3x16x16"):
        assert sum(difference in message for message in said) == 1, difference


def test_a_recipe_for_another_architecture_is_an_error_that_names_the_layers():
    first_epoch()
    module, callback = Classifier(network(width=6)), AutotuneCallback()
    with pytest.raises(AutotuneError, match=r"another architecture.*net\.0 has 3 to 6"):
        fit(module, callback)
    assert not is_patched(module) and callback.result.status == "failed"


def test_a_damaged_file_is_an_error_and_is_kept():
    Path("recipe.yaml").write_text("sites: [")
    with pytest.raises(AutotuneError, match=r"recipe\.yaml"):
        fit(Classifier(), forcing(retune="if-changed"))
    assert Path("recipe.yaml").read_text() == "sites: ["


@pytest.mark.parametrize("change", ["nothing", "model", "shapes", "environment", "precision"])
def test_if_changed(change):
    first_epoch()
    if change == "environment":
        move_elsewhere()
    before, callback = Path("recipe.yaml").read_text(), forcing(retune="if-changed")
    with notices() as said:
        trainer = fit(
            Fused(network(6 if change == "model" else 8)),
            callback,
            data=loader(size=16 if change == "shapes" else 12),
            precision="bf16-mixed" if change == "precision" else "32-true",
        )
    assert callback.result.status == ("loaded" if change == "nothing" else "tuned")
    assert (Path("recipe.yaml").read_text() == before) == (change == "nothing")
    assert trainer.spy.nhwc[-1] and said == []


def test_always_replaces_the_file():
    Path("recipe.yaml").write_text("sites: [")
    fit(Classifier(), callback := forcing(retune="always"))
    assert callback.result.status == "tuned"
    assert autotune.load("recipe.yaml").sites == callback.result.recipe.sites


@pytest.mark.parametrize("source", ["file", "old file", "checkpoint", "another job"])
def test_a_result_that_is_no_verdict_is_never_reused(source):
    text = to_text(stock_recipe(status="no gain" if source == "old file" else "inconclusive", trials=0))

    class Overtaken(Classifier):
        def on_train_batch_start(self, batch, batch_idx):
            if source == "another job" and batch_idx == 0:
                Path("recipe.yaml").write_text(text)

        def on_save_checkpoint(self, checkpoint):
            checkpoint["callbacks"] = {"AutotuneCallback": {"recipe": text}}

    settings = {}
    if source == "checkpoint":
        fit(Overtaken()).save_checkpoint("first.ckpt")
        settings = {"ckpt_path": "first.ckpt", "max_epochs": 2}
    elif source != "another job":
        Path("recipe.yaml").write_text(text.replace("format: 3", "format: 1"))
    assert fit(Overtaken(), callback := forcing(), **settings).spy.nhwc[-1]
    assert callback.result.status == autotune.load("recipe.yaml").evidence.status == "tuned"


def test_a_result_that_is_no_verdict_keeps_the_file_and_stays_out_of_checkpoints(capsys):
    forced(network(), images()).save("recipe.yaml")
    before = Path("recipe.yaml").read_text()
    fit(Classifier(), callback := AutotuneCallback(budget=1e-6, retune="always", strict=True))
    assert (callback.result.status, callback.state_dict()) == ("out of budget", {})
    assert Path("recipe.yaml").read_text() == before and "no verdict" in capsys.readouterr().err


def test_a_later_hook_needs_no_exclude_and_a_loaded_recipe_takes_one():
    class Late(Classifier):
        def on_train_batch_start(self, batch, batch_idx):
            if batch_idx == 2:
                self.net[2].register_forward_hook(
                    lambda module, inputs, output: output.view(4, -1)[0, 0] and None
                )

    assert fit(Late(), forcing()).spy.nhwc == [False, True, True, True]
    assert fit(Late(), callback := AutotuneCallback(exclude=["net.[012]"])).spy.nhwc == [True] * 4
    assert callback.result.status == "loaded"


def test_pins_and_blocks_hold_for_a_loaded_recipe():
    forced(network(), images(), precision="bf16-mixed").save("recipe.yaml")
    callback = AutotuneCallback(pin={"*": {"layout": "nchw"}}, block={"*": "bf16"})
    assert fit(Classifier(), callback, precision="bf16-mixed").spy.training == [{("nchw", torch.float32)}] * 4


@pytest.mark.parametrize("asked", [None, False])
def test_a_loaded_recipe_opts_in_to_graphs_unless_that_is_overridden(asked, monkeypatch):
    recipe = forced(network(), images())
    recipe.cuda_graphs = True
    recipe.save("recipe.yaml")
    monkeypatch.setattr("autotune.patch.api.install", noting := mock.Mock(wraps=install))
    assert all(fit(Classifier(), AutotuneCallback(cuda_graphs=asked)).spy.nhwc)
    assert noting.call_args.args[2].cuda_graphs == (asked is None)


def test_a_job_that_waits_for_the_lock_says_so(monkeypatch):
    waiting = threading.Event()
    monkeypatch.setattr(
        "autotune.training.recipe_file.announce", lambda text: "Waiting" in text and waiting.set()
    )

    def second_job():
        with RecipeFile(Path("recipe.yaml")).turn():
            pass

    with RecipeFile(Path("recipe.yaml")).turn():
        assert not waiting.is_set()
        (job := threading.Thread(target=second_job)).start()
        assert waiting.wait(60) and job.is_alive()
    job.join()


def fold(together, results):
    class Waiting(Classifier):
        def on_train_batch_start(self, batch, batch_idx):
            if batch_idx == 0:
                together.wait(120)  # By now every fold has found the file missing.

    trainer = fit(Waiting(), callback := forcing())
    results.put((callback.result.status, trainer.spy.nhwc[-1], callback.state_dict()["recipe"]))


def test_five_folds_that_start_together_tune_once():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    together, results = context.Barrier(5), context.Queue()
    folds = [context.Process(target=fold, args=(together, results), daemon=True) for _ in range(5)]
    for process in folds:
        process.start()
    found = sorted(results.get(timeout=240) for _ in folds)
    for process in folds:
        process.join()
    text = Path("recipe.yaml").read_text()
    assert found == [("loaded", True, text)] * 4 + [("tuned", True, text)]
