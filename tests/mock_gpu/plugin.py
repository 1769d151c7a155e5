"""Run the tests that need a GPU on the mock, where the machine has no GPU.

The other tests must not see a GPU, so each of pytest's processes starts one worker on the mock. It sends that
worker the names of such tests, and reports their outcomes as its own.
"""

import contextlib
import functools
import gc
import multiprocessing
import os
import subprocess
import sys
import tempfile
from multiprocessing.connection import Connection

import pytest

from tests.mock_gpu import build

_PIPE_VARIABLE = "MOCK_GPU_PIPE"  # Set in a worker.
_WORKER = pytest.StashKey["_Worker"]()


@pytest.fixture
def mock_gpu(monkeypatch):
    """The mock's `Card`, whose clock the tuner then reads. Such a test runs on the mock on every machine."""
    import torch

    from tests.mock_gpu.runtime import card

    monkeypatch.setattr("autotune.torch_utils.device.Device.clock", lambda device: card.clock())
    gc.collect()
    torch.cuda.empty_cache()
    card.reset()
    yield card
    card.reset()


@pytest.fixture
def dry_gpu(mock_gpu):
    """The same, but it computes nothing. Every value reads as zero, and real sizes are cheap."""
    from tests.mock_gpu import aten

    aten.install(dry=True)
    yield mock_gpu
    aten.install(dry=False)


@pytest.fixture
def any_gpu(request):
    """A real GPU with the real clock if there is one, and otherwise the mock with its clock."""
    if build.is_active():
        request.getfixturevalue("mock_gpu")


@functools.cache
def _has_card():
    import torch

    return torch.cuda.is_available() and not build.is_active()


@functools.cache
def _why_no_mock():
    try:
        build.environment()
    except build.Unavailable as error:
        return str(error)
    return None


def _needs_the_mock(item):
    is_for_a_gpu = item.get_closest_marker("gpu") is not None
    return "mock_gpu" in getattr(item, "fixturenames", ()) or (is_for_a_gpu and not _has_card())


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item, nextitem):
    if (marker := item.get_closest_marker("real_gpu")) and not _has_card():
        item.add_marker(pytest.mark.skip(f"needs a real GPU for {marker.args[0]}"), append=False)
        return None
    if build.is_active() or not _needs_the_mock(item):
        return None
    if reason := _why_no_mock():
        item.add_marker(pytest.mark.skip(reason), append=False)
        return None
    stash, hook = item.config.stash, item.ihook
    if _WORKER not in stash or not stash[_WORKER].is_alive:
        stash[_WORKER] = _Worker(
            item.config, {each.path for each in item.session.items if _needs_the_mock(each)}
        )
    hook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
    for report in stash[_WORKER].run(item):
        hook.pytest_runtest_logreport(report=report)
    item.session._setupstate.teardown_exact(nextitem)  # What earlier tests have kept for this one.
    hook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
    return True


class _Worker:
    def __init__(self, config, files):
        self._config, self._output = config, tempfile.TemporaryFile("w+")  # noqa: SIM115
        self._pipe, theirs = multiprocessing.Pipe()
        options = [f"--tb={config.option.tbstyle}", *["--runxfail"] * config.option.runxfail]
        self._process = subprocess.Popen(
            [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *options, *sorted(files)],
            cwd=config.rootpath,
            env=build.environment() | {_PIPE_VARIABLE: str(theirs.fileno())},
            pass_fds=[theirs.fileno()],
            stdout=self._output,
            stderr=subprocess.STDOUT,
        )
        theirs.close()
        config.add_cleanup(self._stop)

    @property
    def is_alive(self):
        return self._process.poll() is None

    def run(self, item):
        try:
            self._pipe.send(item.nodeid)
            reports = self._pipe.recv()
        except (EOFError, ConnectionError):  # A kernel may have read freed memory, for one.
            status = self._process.wait()
            self._output.seek(0)
            text = f"The mock GPU's process ended with status {status}:\n{self._output.read()[-5000:]}"
            return [pytest.TestReport(item.nodeid, item.location, {}, "failed", text, "call")]
        restore = self._config.hook.pytest_report_from_serializable
        return [restore(config=self._config, data=report) for report in reports]

    def _stop(self):
        self._pipe.close()
        self._process.kill()
        self._process.wait()
        self._output.close()


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    if _PIPE_VARIABLE not in os.environ:
        return None
    import torch

    assert torch.cuda.is_available(), "The mock GPU was not loaded."
    pipe, config = Connection(int(os.environ.pop(_PIPE_VARIABLE))), session.config
    items = {item.nodeid: item for item in session.items}
    with contextlib.suppress(EOFError):
        while name := pipe.recv():
            recorder = _Recorder()
            config.pluginmanager.register(recorder)
            config.hook.pytest_runtest_protocol(item=items[name], nextitem=None)
            config.pluginmanager.unregister(recorder)
            serialize = config.hook.pytest_report_to_serializable
            pipe.send([serialize(config=config, report=report) for report in recorder.reports])
    return True


class _Recorder:
    def __init__(self):
        self.reports = []

    def pytest_runtest_logreport(self, report):
        self.reports.append(report)
