"""An edit that cannot be carried out says why, and changes nothing."""

import errno
import os

import pytest

from symscout import BatchEdit, SymscoutError
from symscout.core.deadline import Deadline
from symscout.storage.journal import Journal, Rewrite
from tests.editing.test_edits import edit, insert, replace

CODE = {"a.py": "def f():\n    return 1\n"}


@pytest.mark.parametrize("make", [replace, insert])
def test_blank_source_is_refused(scratch, make):
    with pytest.raises(SymscoutError, match="source is empty"):
        scratch.write(CODE).run(BatchEdit(edits=[make("f", " \n\n")]))
    assert (scratch.root / "a.py").read_text() == CODE["a.py"]


def test_an_edit_may_not_grow_a_file_out_of_the_index(project):
    repo = project.write(CODE).open(max_file_bytes=100, embeddings_backend="none")
    with pytest.raises(SymscoutError, match="drop out of the index: larger than max_file_bytes"):
        repo.run(BatchEdit(edits=[edit("f", "1", "1" * 100)]))
    assert (project.root / "a.py").read_text() == CODE["a.py"]


def test_a_field_that_is_only_assigned_cannot_be_replaced(scratch):
    scratch.write({"a.py": "class A:\n    def __init__(self):\n        self.size = 1\n"})
    with pytest.raises(SymscoutError, match="no declaration of its own"):
        scratch.run(BatchEdit(edits=[replace("A.size", "self.size = 2")]))


def test_an_edit_that_cannot_be_undone_stops_requests_until_it_can(project, tmp_path, monkeypatch):
    journal = Journal(tmp_path / "data" / "user" / "edit", project.write(CODE).root)
    real = os.replace

    def fails_after_the_edit(old, new):
        if (project.root / "a.py").read_text() == "new":
            raise OSError(errno.EIO, "Input/output error")
        real(old, new)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", fails_after_the_edit)
        with pytest.raises(SymscoutError, match="Input/output error"):
            journal.write([Rewrite("a.py", CODE["a.py"].encode(), b"new")], Deadline())
        with pytest.raises(SymscoutError, match="unfinished edit cannot be undone"):
            journal.recover(Deadline())
    assert journal.recover(Deadline()) == ["An edit that was cut off has been undone in a.py."]
    assert (project.root / "a.py").read_text() == CODE["a.py"]
