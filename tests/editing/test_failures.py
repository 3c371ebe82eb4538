"""Whichever step of a write fails, or is the last before a kill, the edit is whole or absent."""

import errno
import os
import shutil
import subprocess
import sys
from itertools import count

import pytest

from symscout import BatchEdit, GetIndexStats, SymscoutError
from symscout.core.deadline import Deadline
from symscout.storage.journal import Journal, Rewrite
from tests.support import ON_WINDOWS, not_on_windows

OLD = {"a.py": b"A = 1\n", "b.py": b"B = 1\n"}
NEW = {path: data.replace(b"1", b"2") for path, data in OLD.items()}
REWRITES = [Rewrite(path, OLD[path], NEW[path]) for path in OLD]
EDITS = [{"op": "edit", "symbol": name, "find": "1", "replace": "2"} for name in "AB"]
STEPS = ("open", "fsync", "chmod", "utime", "link", "replace", "unlink")
STEPS += () if ON_WINDOWS else ("chown",)


def contents(root):
    return {file.name: file.read_bytes() for file in root.iterdir()}


def fail_from(patch, first, last):
    """Gives the list of the steps that were tried."""
    tried = []

    def failing(real):
        def step(*arguments, **options):
            if not str(arguments[0]).endswith(".lock"):
                tried.append(real.__name__)
                if first <= len(tried) <= last:
                    raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments, **options)

        return step

    for name in STEPS:
        patch.setattr(os, name, failing(getattr(os, name)))
    return tried


# When every later step fails too, the files are left as a kill would leave them.
@pytest.mark.parametrize("moved_to", [None, "c.py"])
@pytest.mark.parametrize("lasting", [0, 1000], ids=["once", "from then on"])
def test_a_failure_at_any_step_loses_nothing(project, tmp_path, lasting, moved_to):
    rewrites = [REWRITES[0]._replace(moved_to=moved_to), REWRITES[1]]
    done = {moved_to or "a.py": NEW["a.py"], "b.py": NEW["b.py"]}
    journal = Journal(tmp_path / "data" / "user" / "edit", project.root)
    for step in count(1):
        (project.write(OLD).root / "c.py").unlink(missing_ok=True)
        with pytest.MonkeyPatch.context() as patch:
            tried = fail_from(patch, step, step + lasting)
            try:
                journal.write(rewrites, Deadline())
                expected = done
            except SymscoutError as error:
                expected, message = OLD, error.message
        assert lasting or expected is done or contents(project.root) == OLD
        journal.recover(Deadline())
        assert contents(project.root) == expected
        if len(tried) < step:
            break
    assert "No space left" in message
    assert set(tried) >= set(STEPS) - {"chown"}


KILLED = f"""
import os, symscout
real = os.replace
os.replace = lambda old, new: os._exit(9) if str(new).endswith("b.py") else real(old, new)
symscout.open(".", embeddings_backend="none").run(symscout.BatchEdit(edits={EDITS}))
"""


def test_a_batch_that_is_killed_half_way_is_undone_at_the_next_start(project):
    project.write(OLD)
    assert subprocess.run([sys.executable, "-P", "-c", KILLED], cwd=project.root).returncode == 9
    assert [contents(project.root)[path] for path in OLD] == [NEW["a.py"], OLD["b.py"]]
    stats = project.open(embeddings_backend="none").run(GetIndexStats())
    assert stats.warnings == ["An edit that was cut off has been undone in a.py."]
    assert (contents(project.root), stats.files) == (OLD, 2)


def test_undoing_never_overwrites_later_work(project, tmp_path, monkeypatch):
    journal = Journal(tmp_path / "data" / "user" / "edit", project.write(OLD).root)
    real = os.replace

    def user_saves_both(old, new):
        real(old, new)
        if new.name == "a.py":
            project.write({"a.py": "mine", "b.py": "mine too"})

    monkeypatch.setattr(os, "replace", user_saves_both)
    with pytest.raises(SymscoutError, match=r"b\.py changed while") as refusal:
        journal.write(REWRITES, Deadline())
    (kept,) = contents(project.root).keys() - OLD.keys()
    assert contents(project.root) == {"a.py": b"mine", "b.py": b"mine too", kept: OLD["a.py"]}
    assert kept in str(refusal.value)


def test_the_mode_is_kept_and_other_names_of_the_file_are_not_written(scratch, tmp_path):
    (scratch.write(OLD).root / "a.py").chmod(0o751)
    mode = (scratch.root / "a.py").stat().st_mode
    os.link(scratch.root / "a.py", tmp_path / "outside.py")
    result = scratch.run(BatchEdit(edits=EDITS))
    assert result.warnings == ["a.py has other hard links, which keep the old content."]
    assert contents(scratch.root) == NEW
    assert (scratch.root / "a.py").stat().st_mode == mode
    assert (tmp_path / "outside.py").read_bytes() == OLD["a.py"]


@pytest.mark.parametrize("dry_run", [False, True])
@pytest.mark.parametrize(
    "locked", ["inner/b.py", pytest.param("inner", marks=not_on_windows("It has no folder modes."))]
)
def test_what_is_read_only_is_refused_even_to_root(scratch, locked, dry_run):
    target = scratch.write({f"inner/{path}": data for path, data in OLD.items()}).root / locked
    target.chmod(0o555)
    with pytest.raises(SymscoutError, match=r"inner/.\.py is read-only"):
        scratch.run(BatchEdit(edits=EDITS, dry_run=dry_run))
    target.chmod(0o755)
    assert contents(scratch.root / "inner") == OLD


@pytest.mark.skipif(ON_WINDOWS or os.geteuid() != 0, reason="Only root can give a file away.")
def test_the_owner_is_kept_or_the_edit_is_refused(scratch, monkeypatch):
    os.chown(scratch.write(OLD).root / "b.py", 1234, 1234)

    def forbidden(*_):
        raise PermissionError

    with monkeypatch.context() as patch:
        patch.setattr(os, "chown", forbidden)
        with pytest.raises(SymscoutError, match=r"b\.py has an owner"):
            scratch.run(BatchEdit(edits=EDITS))
    assert contents(scratch.root) == OLD
    scratch.run(BatchEdit(edits=EDITS))
    assert (scratch.root / "b.py").stat().st_uid == 1234


def test_a_move_overwrites_nothing(project, tmp_path):
    journal = Journal(tmp_path / "data" / "user" / "edit", project.write(OLD).root)
    with pytest.raises(SymscoutError, match=r"must move to b\.py, which exists"):
        journal.write([REWRITES[0]._replace(moved_to="b.py")], Deadline())
    assert contents(project.root) == OLD


def test_nothing_is_written_through_a_link(scratch, tmp_path):
    scratch.write({"inner/a.py": OLD["a.py"]}).run(GetIndexStats())
    outside = shutil.move(scratch.root / "inner", tmp_path / "outside")
    (scratch.root / "inner").symlink_to(outside)
    (scratch.root / "a.py").symlink_to(outside / "a.py")
    journal = Journal(tmp_path / "data" / "user" / "edit", scratch.root)
    for path in ("inner/a.py", "a.py", os.path.relpath(outside / "a.py", scratch.root)):
        with pytest.raises(SymscoutError):
            scratch.run(BatchEdit(edits=[{"op": "delete", "symbol": f"{path}::A"}]))
        with pytest.raises(SymscoutError, match="through a link"):
            journal.write([Rewrite(path, OLD["a.py"], b"")], Deadline())
    assert contents(outside) == {"a.py": OLD["a.py"]}
