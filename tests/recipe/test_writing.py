import errno
import os
import stat

import pytest

from autotune import AutotuneError
from autotune.files import check_writable
from autotune.recipe import load
from autotune.recipe.writing import to_text
from tests.recipe.samples import make_recipe

RECIPE = make_recipe()


def test_sites_come_first_with_one_line_each():
    lines = [line for line in to_text(RECIPE).splitlines() if line and not line.startswith("#")]
    assert lines[3:6] == [
        "sites:",
        "  stem.norm: {layout: nhwc, precision: bf16}",
        "  body.norm: {layout: nhwc, precision: bf16}",
    ]
    assert lines[-1] == "end: true"


def test_missing_directories_are_created_by_save_alone(tmp_path):
    path = tmp_path / "a" / "b" / "r.yaml"
    check_writable(path)
    assert list(tmp_path.iterdir()) == []
    RECIPE.save(path)
    assert list(path.parent.iterdir()) == [path]
    assert load(path) == RECIPE


def test_a_new_file_gets_the_usual_permissions(tmp_path):
    RECIPE.save(tmp_path / "r.yaml")
    (tmp_path / "other").touch()
    assert (tmp_path / "r.yaml").stat().st_mode == (tmp_path / "other").stat().st_mode


def test_saving_through_a_link_keeps_the_link_and_the_permissions(tmp_path):
    target, link = tmp_path / "target.yaml", tmp_path / "link.yaml"
    target.write_text("old")
    target.chmod(0o640)
    link.symlink_to(target.name)
    RECIPE.save(link)
    assert link.is_symlink()
    assert stat.S_IMODE(target.stat().st_mode) == 0o640
    assert load(target) == RECIPE


@pytest.mark.parametrize("name", ["r.yaml", "new/folder/r.yaml"])
@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space left"), AutotuneError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_save_changes_nothing(tmp_path, monkeypatch, name, failure, raised):
    def fail(descriptor):
        raise failure

    (tmp_path / "r.yaml").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        RECIPE.save(tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["r.yaml"]
    assert (tmp_path / "r.yaml").read_text() == "old"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        (".", "it is a directory"),
        ("new/", "it is a directory"),
        ("file/r.yaml", "file is not a directory"),
        ("pipe", "not a regular file"),
        ("loop", "symbolic links"),
        ("x" * 300, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unwritable_path_is_refused_with_the_reason(tmp_path, name, reason):
    (tmp_path / "file").touch()
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(AutotuneError, match=f"cannot write .*{reason}"):
        check_writable(f"{tmp_path}/{name}")


def test_a_read_only_file_is_kept(tmp_path, monkeypatch):
    (tmp_path / "r.yaml").write_text("old")
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # Permission bits do not stop root.
    with pytest.raises(AutotuneError, match="read-only"):
        RECIPE.save(tmp_path / "r.yaml")
    assert (tmp_path / "r.yaml").read_text() == "old"
