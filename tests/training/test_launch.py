"""`autotune launch` runs a program that nobody has edited."""

import copy
import gc
import os
import random
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import torch
from torch import nn
from torch._dynamo.utils import counters
from torch.optim.optimizer import register_optimizer_step_post_hook

import autotune
from autotune.loop.launched import Launcher
from tests.callback.modules import Classifier, assert_close, fit, forcing, notices
from tests.callback.test_ranks import LOOPBACK
from tests.helpers import FUSED
from tests.training.program import STEPS, Net, batch, train
from tests.training.test_attach import FROM_THE_THIRD_STEP, gan, stock_weights

ROOT = Path(__file__).parents[2]
LAUNCH = [sys.executable, "-m", "autotune", "launch"]
PINNED = ["--pin", "*:layout=nhwc,kernel=numba,fuse=true", "--budget", "0.001", "--strict", "--"]
PROGRAM = str(Path(__file__).with_name("program.py"))


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    monkeypatch.setattr(sys.modules["__main__"], "Net", Net, raising=False)  # The program pickles it so.


def launch(*arguments, code=0, **options):
    done = subprocess.run([*LAUNCH, *arguments], capture_output=True, text=True, timeout=400, **options)
    assert done.returncode == code, done.stderr
    return done


def saved(name):
    """What the program saved, none of which may need the package."""
    with zipfile.ZipFile(name) as archive:
        assert not any(b"autotune" in archive.read(member) for member in archive.namelist())
    return torch.load(name, weights_only=False)


def test_one_process_tunes_and_saves_stock_models():
    done = launch("--recipe", "recipes/net.yaml", *PINNED, sys.executable, PROGRAM, "ours")
    assert done.stdout == "" and "Found Net" in done.stderr and "nothing" not in done.stderr.lower()
    ours = saved("ours-0.pt")
    assert ours["fused"] == FROM_THE_THIRD_STEP and "1" in autotune.load("recipes/net.yaml").sites
    assert ours["draw"] == random.Random(0).random()
    for name in ("model", "average"):
        assert_close(ours[name].state_dict(), stock_weights())


def test_two_ranks_under_torchrun():
    torchrun = ["-m", "torch.distributed.run", "--nproc-per-node", "2", "--master-addr", "127.0.0.1"]
    port = str(20000 + os.getpid() % 10000)
    done = launch(
        *PINNED, sys.executable, *torchrun, "--master-port", port, PROGRAM, "ours", env=os.environ | LOOPBACK
    )
    assert done.stderr.count("Tuning for training") == 1 and "nothing" not in done.stderr.lower()

    class TwoRanks(nn.Module):
        """DDP's maths in one process: each rank's batch is normalized alone, and gradients are averaged."""

        def __init__(self):
            super().__init__()
            self.net, self.steps = Net(), iter(range(STEPS))

        def forward(self, x):
            return torch.cat([self.net(x), self.net(batch(1000 + 10 * next(self.steps)))])

    train(stock := TwoRanks())
    for rank in (0, 1):
        ours = saved(f"ours-{rank}.pt")
        assert ours["fused"] == FROM_THE_THIRD_STEP
        assert_close(ours["model"].named_parameters(), stock.net.named_parameters())


@pytest.mark.gpu
def test_on_a_gpu(any_gpu):
    pin = "*:layout=nhwc,kernel=triton,fuse=true"
    launch("--pin", pin, "--budget", "0.001", "--strict", "--", sys.executable, PROGRAM, "ours", "cuda")
    ours = torch.load("ours-0.pt", "cpu", weights_only=False)
    assert ours["fused"] == FROM_THE_THIRD_STEP
    torch.testing.assert_close(ours["model"].state_dict(), stock_weights(), rtol=0.01, atol=0.002)


def test_a_diffusers_loop_with_accelerate():
    done = launch(*PINNED, sys.executable, Path(__file__).with_name("diffusion.py"))
    assert "Found UNet2DModel" in done.stderr and "failed" not in done.stderr
    assert 0 < float(done.stdout.split()[-1]) < 2 and Path("pipeline/unet/config.json").exists()
    recipe = autotune.load("recipe.yaml")
    assert recipe.precision == "bf16-mixed" and "numba" in {site.kernel for site in recipe.sites.values()}


def test_arguments_streams_status_and_sitecustomize_pass_through(monkeypatch):
    Path("site").mkdir()
    Path("site/sitecustomize.py").write_text("mark = 'mine'")
    monkeypatch.setenv("PYTHONPATH", str(Path("site").absolute()), prepend=os.pathsep)
    code = (
        "import sys, sitecustomize\n"
        "print(sys.argv[1:], input(), sitecustomize.mark, 'torch' in sys.modules)\n"
        "print('trouble', file=sys.stderr); sys.exit(7)"
    )
    done = launch("--", sys.executable, "-c", code, "--budget", "a b", "--", "$x", input="typed\n", code=7)
    assert done.stdout == "['--budget', 'a b', '--', '$x'] typed mine False\n"
    assert done.stderr.startswith("trouble\nautotune: Found nothing to tune")


def test_a_signal_reaches_the_program():
    command = [*LAUNCH, "--", "sh", "-c", "echo ready; exec sleep 60"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as program:
        assert program.stdout.readline() == b"ready\n"
        program.terminate()
        assert program.wait(30) == -signal.SIGTERM


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["--", "no-such-program"], 127, "command not found"),
        (["--budget", "0", "--", "touch", "ran"], 2, "--budget must be"),
        (["--recipe", "damaged.yaml", "--", "touch", "ran"], 2, "damaged.yaml"),
    ],
)
def test_bad_input_is_named_before_the_program_starts(arguments, code, message):
    Path("damaged.yaml").write_text("sites: [")
    assert message in launch(*arguments, code=code).stderr and not Path("ran").exists()


@pytest.fixture
def receipt(monkeypatch):
    """This process now runs as if it had been launched. The file goes once something to tune is found."""
    (receipt := Path("receipt")).touch()
    launcher = Launcher({"path": "recipe.yaml", "pin": FUSED, "budget": 1e-6, "strict": True}, receipt)
    monkeypatch.setitem(counters["stats"], "unique_graphs", 0)
    gc.collect()
    gc.freeze()  # It must not find what other tests have left behind.
    with register_optimizer_step_post_hook(lambda optimizer, *args: launcher.after_update(optimizer)):
        yield receipt


def test_it_finds_every_network_that_an_optimizer_trains(receipt):
    fused, _, _ = gan(warm_up=5)
    assert (fused[4], fused[7], receipt.exists()) == (True, True, False)
    (later,) = Path().glob("recipe.training-*.yaml")
    assert {"Net.1", "Net_2.1"} <= autotune.load(later).sites.keys()


def test_folds_share_the_file_and_another_network_gets_its_own(receipt, capsys):
    model = Net()
    _averaging = nn.ModuleDict({"online": model, "average": copy.deepcopy(model)})
    assert train(model, 3) == [False, False, True] and "1" in autotune.load("recipe.yaml").sites
    assert train(Net(), 3) == [False, True, True]
    assert train(Net(outputs=2), 3) == [False, False, True]
    assert capsys.readouterr().err.count("Tuning for training") == len(list(Path().glob("recipe*.yaml"))) == 2


@pytest.mark.filterwarnings("ignore:.*torch.jit")
def test_other_modules_of_the_program_do_not_stop_the_search(receipt):
    _augmentation = torch.jit.script(nn.Sequential(nn.Identity()))
    loss = nn.MSELoss()
    loss.parameters = {"weight": 1}
    assert train(Net(), 3) == [False, False, True]


def test_it_leaves_alone_what_has_no_layer_to_tune_or_has_a_callback(receipt):
    train(nn.Linear(12, 12), 3)
    assert receipt.exists()
    with notices() as said:
        assert fit(Classifier(), forcing("own.yaml")).spy.nhwc == [False, True, True, True]
    assert (said, Path("recipe.yaml").exists(), receipt.exists()) == ([], False, False)
