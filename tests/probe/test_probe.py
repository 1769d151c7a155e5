import dataclasses
import io
import json
import subprocess

import pytest
import torch
from rich.console import Console

from autotune.cli.app import main
from autotune.errors import AutotuneError
from autotune.kernels import KERNELS
from autotune.probe import Matrix, probe, survey
from autotune.probe.terminal import print_matrix

CPU = torch.device("cpu")
STOCK = KERNELS["stock"]


@pytest.fixture(scope="module")
def matrix():
    return probe(CPU)


def select(matrix, **fields):
    cells = [c for c in matrix.cells if all(getattr(c, name) == value for name, value in fields.items())]
    assert cells
    return cells


def rendered(matrix):
    console = Console(file=io.StringIO(), width=120, markup=False)
    print_matrix(console, matrix)
    return console.file.getvalue()


@pytest.fixture
def probe_with(monkeypatch):
    """Probes stock and one more kernel, which takes training BatchNorm in NCHW."""

    def probe_kernel(run=STOCK.run, **fields):
        kernel = dataclasses.replace(
            STOCK,
            name="trial",
            run=run,
            takes=lambda x, call: call.kind == "batch" and call.use_input_stats,
            layouts=("nchw",),
            **fields,
        )
        monkeypatch.setitem(KERNELS, "trial", kernel)
        monkeypatch.setattr("autotune.probe.questions.KERNELS", {"trial": kernel})
        return probe(CPU)

    return probe_kernel


def test_covers_every_layer_layout_and_dtype_with_the_kernels_that_compute_it(matrix):
    assert {(c.kind, c.mode) for c in select(matrix, kernel="affine")} == {("batch", "eval")}
    assert {c.layout for c in select(matrix, kernel="numba")} == {"nhwc"}
    assert len(select(matrix, kernel="stock")) == 6 * 2 * 5
    assert {c.kernel for c in matrix.cells} == {"stock", "group_norm", "affine", "numba", "numba_frozen"}


def test_the_nhwc_kernel_is_accurate_and_keeps_the_layout(matrix):
    for cell in select(matrix, kernel="numba"):
        assert (cell.status, cell.backend) == ("supported", "numba")
        assert cell.forward_keeps_layout and cell.backward_keeps_layout


def test_sees_that_stock_instance_norm_drops_nhwc(matrix):
    for cell in select(matrix, kernel="stock", kind="instance", layout="nhwc"):
        assert (cell.backend, cell.forward_keeps_layout) == ("native", False)
    assert "yes F" in rendered(matrix)


def test_a_kernel_that_raises_is_unsupported_with_its_reason(probe_with):
    def no_bf16(x, call, activation):
        if x.dtype == torch.bfloat16:
            raise RuntimeError("no [bf16] here")
        return STOCK.run(x, call, None)

    found = probe_with(no_bf16)
    assert {c.dtype for c in select(found, status="unsupported")} == {"bf16"}
    assert {c.dtype for c in select(found, status="supported")} == {"fp32", "fp16"}
    assert "[1] raised RuntimeError: no [bf16] here" in rendered(found)


def test_a_running_variance_that_is_3_percent_off_is_inaccurate(probe_with):
    def biased(x, call, activation):
        y = STOCK.run(x, call, None)
        call.running_var.data.mul_(1.03)
        return y

    for cell in select(probe_with(biased), parameters="fp32"):
        assert cell.status == "inaccurate"
        assert "running variance" in cell.reason


def test_a_variance_that_fails_only_at_a_large_mean_is_inaccurate(probe_with):
    def one_pass(x, call, activation):
        STOCK.run(x.detach(), call, None)
        mean, square = (t.mean((0, 2, 3), keepdim=True) for t in (x, x * x))
        normal = (x - mean) * torch.rsqrt(square - mean * mean + call.eps)
        return (normal * call.weight.view(-1, 1, 1) + call.bias.view(-1, 1, 1)).to(x.dtype)

    (cell,) = select(probe_with(one_pass), dtype="fp32")
    assert cell.status == "inaccurate"
    assert "at a mean of 100" in cell.reason


def test_an_unavailable_kernel_is_listed_with_its_reason(probe_with):
    found = probe_with(unavailable=lambda device: "it is not installed")
    assert found.cells == []
    assert "Not tried, trial: it is not installed" in rendered(found)


def test_leaves_the_random_state_alone_and_ignores_grad_mode_and_autocast(probe_with):
    before = torch.get_rng_state()
    with torch.no_grad(), torch.autocast("cpu"):
        found = probe_with()
    assert {cell.status for cell in found.cells} == {"supported"}
    assert torch.equal(torch.get_rng_state(), before)


def test_on_rocm_each_miopen_variable_is_tried_on_and_off(monkeypatch):
    assert survey._settings(CPU) == []
    monkeypatch.setattr(torch.version, "hip", "7.0")
    settings = survey._settings(torch.device("cuda"))
    assert {tuple(s[name] for name in survey.MIOPEN_VARIABLES) for s in settings} == {
        (convolution, norm) for convolution in "01" for norm in "01"
    }


def test_a_setting_is_measured_in_a_process_that_has_it(matrix, monkeypatch):
    setting, environments, run = dict.fromkeys(survey.MIOPEN_VARIABLES, "1"), [], subprocess.run
    monkeypatch.setattr(survey, "_settings", lambda device: [setting])
    monkeypatch.setattr(subprocess, "run", lambda *a, **k: environments.append(k.get("env")) or run(*a, **k))
    found = probe(CPU)
    assert setting.items() <= environments[0].items()
    assert [cell.status for cell in select(found, variables=setting)] == [c.status for c in matrix.cells]
    assert "PYTORCH_MIOPEN_SUGGEST_NHWC=1" in rendered(found)


def test_a_process_that_dies_gives_one_message(monkeypatch):
    died = subprocess.CompletedProcess([], -6, "", "noise\nMemory access fault\n")
    monkeypatch.setattr(survey, "_settings", lambda device: [{"SWITCH": "1"}])
    monkeypatch.setattr(subprocess, "run", lambda *a, **k: died)
    with pytest.raises(AutotuneError, match="SWITCH=1 ended with status -6: Memory access fault"):
        probe(CPU)


def command(capfd, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["probe", *arguments])
    return stop.value.code, *capfd.readouterr()


def test_the_command_prints_json_or_a_table(capfd):
    code, out, _ = command(capfd, "--device", "cpu", "--rank", "5", "--json")
    assert code == 0
    assert len(Matrix.model_validate(json.loads(out)).shape) == 5
    code, out, _ = command(capfd, "--device", "cpu")
    assert code == 0
    assert "batch train" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--device", "toaster"], "toaster"),
        (["--device", "cuda:99"], "cuda:99"),
        (["--device", "meta"], "meta"),
        (["--rank", "3"], "4 (images) or 5"),
    ],
)
def test_bad_input_gets_one_message(capfd, arguments, message):
    code, out, err = command(capfd, *arguments)
    assert (code, out) == (2, "")
    assert message in err and err.count("\n") == 1


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_on_a_gpu_the_triton_kernel_is_accurate_and_keeps_the_layout(monkeypatch):
    monkeypatch.setattr(survey, "_settings", lambda device: [])
    monkeypatch.setattr("autotune.probe.questions.KERNELS", {"triton": KERNELS["triton"]})
    for cell in select(probe(torch.device("cuda")), kernel="triton"):
        assert (cell.status, cell.reason) == ("supported", None)
        assert cell.forward_keeps_layout and cell.backward_keeps_layout
