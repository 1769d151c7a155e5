"""What `tune` adds around the pipeline: progress, logging and signals."""

import logging
import signal

import pytest

import autotune
from autotune.errors import warn
from autotune.signals import stoppable, uninterrupted
from tests.helpers import forced, images, small_net


@pytest.mark.parametrize("level", [logging.NOTSET, logging.INFO, logging.WARNING])
def test_progress_is_shown_once_unless_the_logger_is_silenced(level, capsys, caplog):
    caplog.set_level(level, "autotune")
    forced(small_net(), images())
    out, err = capsys.readouterr()
    for message in ("Tuning Sequential.", "of the budget spent", "Tuned: "):
        assert (message in err, message in caplog.text) == (level == logging.NOTSET, level == logging.INFO)
    assert out == ""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_before_any_plan_gives_an_interrupt_without_a_recipe(number):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # Background jobs ignore it.
    try:
        with pytest.raises(KeyboardInterrupt) as stop:
            autotune.tune(small_net(), lambda model: signal.raise_signal(number))
    finally:
        signal.signal(signal.SIGINT, previous)
    assert stop.value.recipe is None


def test_sigterm_waits_for_a_restore_and_then_reaches_the_earlier_handler():
    events = []
    previous = signal.signal(signal.SIGTERM, lambda *_: events.append("handler"))
    try:
        with pytest.raises(KeyboardInterrupt), stoppable():
            with uninterrupted():
                signal.raise_signal(signal.SIGTERM)
                events.append("restored")
            events.append("went on")
    finally:
        signal.signal(signal.SIGTERM, previous)
    assert events == ["restored", "handler"]


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_signal_that_arrives_where_python_drops_exceptions_still_stops_tuning():
    class Finalized:
        def __del__(self):
            signal.raise_signal(signal.SIGTERM)

    def example(model):
        Finalized()
        return model(images()).sum()

    with pytest.raises(KeyboardInterrupt):
        forced(small_net(), example)


def test_escapes_in_errors_and_warnings_stay_text():
    with pytest.warns(autotune.AutotuneWarning) as seen:
        warn("layer \x1b[2J")
    assert str(seen[0].message) == str(autotune.AutotuneError("layer \x1b[2J")) == r"layer \x1b[2J"


def test_ctrl_c_while_the_tuner_is_imported_has_a_recipe_attribute_too(monkeypatch):
    def interrupted(name):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt) as stop:
        patch.setattr("importlib.import_module", interrupted)
        autotune.tune(small_net(), images())
    assert stop.value.recipe is None
