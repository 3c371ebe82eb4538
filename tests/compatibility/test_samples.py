"""Whatever any release has left on disk, this one takes up without a loss."""

import os
from pathlib import Path

import pytest
from filelock import FileLock

import symscout as s
from symscout.client.record import LOCK, daemon_file, read_record
from symscout.workspace.location import repository_id
from tests.compatibility.samples import DESCRIPTION, SAMPLES, SOURCE, make_sample, restore
from tests.support import ON_WINDOWS

every_sample = pytest.mark.parametrize("sample", sorted(SAMPLES.iterdir()), ids=lambda p: p.stem)


def test_this_version_has_a_sample():
    advice = "`python -m tests.compatibility.samples` stores one."
    assert (SAMPLES / f"{s.__version__}.txt").exists(), advice


@every_sample
def test_a_data_folder_is_taken_up(sample, tmp_path):
    check_taken_up(sample, tmp_path)


@pytest.mark.slow
def test_a_sample_can_be_made_for_the_next_release(tmp_path):
    (sample := tmp_path / "next.txt").write_text(make_sample(), "utf-8")
    check_taken_up(sample, tmp_path)


def check_taken_up(sample, tmp_path):
    root = restore(sample, tmp_path)
    (root / "notes.log").write_text("text\n")
    with s.open(root, learning_enabled=True, embeddings_backend="none") as repo:
        # If this fails on a column or a table, raise FORMAT in storage/database.py.
        found = repo.run(s.FindReferences(symbol="rate", kinds=["call"]))
        assert [row.enclosing for row in found.references] == ["cart.py::total"]

        assert "An edit that was cut off has been undone in tax.py." in found.warnings
        assert (root / "tax.py").read_text() == SOURCE["tax.py"]
        assert not list(root.glob(".*-tmp"))

        assert [note.path for note in repo.run(s.GetIndexStats()).skipped] == ["notes.log"]
        assert [row.path for row in repo.run(s.ListRepos()).repos] == [str(root)]
        assert repo.run(s.FindUndocumentedSymbols()).symbols == []
        explained = repo.run(s.ExplainSearch(query="the sales rate")).model_dump_json()
        assert ("picked_before" in explained, "familiar_file" in explained) == (True, True)

        (root / "tax.py").write_text("def rate(): ...\n")
        assert repo.run(s.FindStaleDescriptions()).symbols[0].description == DESCRIPTION


@every_sample
def test_a_running_daemon_is_found_so_that_it_can_be_replaced(sample, tmp_path, monkeypatch):
    restore(sample, tmp_path)
    monkeypatch.setattr(os, "kill", lambda *_: None)
    with FileLock(daemon_file(LOCK)):
        assert (read_record().port, read_record().version) == (17800, sample.stem)


def test_a_folder_keeps_the_id_under_which_its_data_is_stored():
    digest = "02488f26429e" if ON_WINDOWS else "b89c3aa05c2b"
    assert repository_id(Path("/srv/My Shop")) == f"my-shop-{digest}"
