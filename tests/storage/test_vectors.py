"""LanceDB holds the vectors, stays small, and can be lost at no cost but time."""

import os
from pathlib import Path

import lancedb
import numpy as np
import pytest

from symscout import GetIndexStats, RefreshIndex, SearchCode
from symscout.models.static import bundled_embedder
from tests.indexer.asking import function

FILES = {f"{number}.py": function(f"step_{number}") for number in range(40)}
FILES["mail.py"] = function("send_email")
SEARCH = SearchCode(query="deliver an email message", mode="vector")


@pytest.fixture
def folder(project):
    project.write(FILES).run(RefreshIndex(wait=True))
    return Path(project.run(GetIndexStats()).location) / "vectors"


def stored(folder):
    return lancedb.connect(folder).open_table(bundled_embedder().space).to_arrow()


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_a_new_handle_takes_its_vectors_from_lancedb(project, folder, monkeypatch):
    vectors = np.array(stored(folder)["vector"].to_pylist(), np.float32)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1] * len(FILES), abs=0.01)
    expected = project.run(SEARCH)
    assert expected.hits[0].name == "send_email"

    embedded, kind = [], type(bundled_embedder())
    real = kind.embed
    monkeypatch.setattr(kind, "embed", lambda self, t: embedded.extend(t) or real(self, t))
    assert project.open().run(SEARCH) == expected
    assert len(embedded) == 1


@pytest.mark.parametrize("pattern", ["data/*", "_versions/*"])
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: os.truncate(path, 40)])
def test_damaged_vectors_are_computed_again(project, folder, pattern, damage):
    expected = project.run(SEARCH)
    paths = list(folder.glob(f"*.lance/{pattern}"))
    assert paths
    for path in paths:
        damage(path)
    with project.open() as repo:
        assert repo.run(SEARCH) == expected
    assert stored(folder).num_rows == len(FILES)


def test_an_edit_stores_only_the_vector_that_it_changes(project, folder):
    kept = function("first") + function("second")
    for last in ("third", "fourth"):
        project.write({"several.py": kept + function(last)}).run(RefreshIndex(wait=True))
    assert stored(folder).num_rows == len(FILES) + 4


def test_the_store_stays_small_through_many_edits(project, folder):
    fresh = sum(path.stat().st_size for path in files_in(folder))
    for edit in range(25):
        project.write({"0.py": function(f"edit_{edit}")}).run(RefreshIndex(wait=True))
        assert sum(path.stat().st_size for path in files_in(folder)) < 2 * fresh
    assert len(FILES) <= stored(folder).num_rows <= 1.25 * len(FILES)
