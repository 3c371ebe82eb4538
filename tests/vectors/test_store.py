"""The vector store, in either form, stays small and can be lost at no cost but time."""

import os
import sys
from pathlib import Path

import lancedb
import numpy as np
import pytest

from symscout import GetIndexStats, RefreshIndex, SearchCode, SymscoutError
from symscout.models.static import bundled_embedder
from symscout.vectors import table
from symscout.vectors.store import VectorStore
from tests.indexer.asking import function

FILES = {f"{number}.py": function(f"step_{number}") for number in range(40)}
FILES["mail.py"] = function("send_email")
SEARCH = SearchCode(query="deliver an email message", mode="vector")


@pytest.fixture(autouse=True, params=["plain", "lancedb"])
def form(request, monkeypatch):
    if request.param == "lancedb":
        monkeypatch.setattr(table, "LANCEDB_FROM", 0)
    return request.param


@pytest.fixture
def folder(project):
    project.write(FILES).run(RefreshIndex(wait=True))
    return Path(project.run(GetIndexStats()).location) / "vectors"


def stored(folder):
    space = bundled_embedder().space
    if not table.LANCEDB_FROM:
        return lancedb.connect(folder).open_table(space).to_arrow()["vector"].to_pylist()
    return np.load(folder / f"{space}.npy")["vector"]


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_a_new_handle_takes_its_vectors_from_the_store(project, folder, monkeypatch):
    vectors = np.array(stored(folder), np.float32)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1] * len(FILES), abs=0.01)
    expected = project.run(SEARCH)
    assert expected.hits[0].name == "send_email"

    embedded, kind = [], type(bundled_embedder())
    real = kind.embed
    monkeypatch.setattr(kind, "embed", lambda self, t: embedded.extend(t) or real(self, t))
    assert project.open().run(SEARCH) == expected
    assert SEARCH.query in embedded
    assert not any("def " in text for text in embedded)


@pytest.mark.parametrize("pattern", ["data/*", "_versions/*"])
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: os.truncate(path, 40)])
def test_damaged_vectors_are_computed_again(project, folder, form, pattern, damage):
    expected = project.run(SEARCH)
    paths = list(folder.glob("*.npy" if form == "plain" else f"*.lance/{pattern}"))
    assert paths
    for path in paths:
        damage(path)
    with project.open() as repo:
        found = repo.run(SEARCH)
    assert (found.hits, len(found.warnings)) == (expected.hits, 1)
    assert len(stored(folder)) == len(FILES)


def saved_store(folder, keys):
    store = VectorStore(folder, "space", 4)
    store.add(keys, np.full((len(keys), 4), 0.5))
    store.save(keys)


def holds(store, keys):
    return (store.rows_of(keys) >= 0).all()


@pytest.mark.parametrize("free_descriptors", [0, 1])
def test_vectors_survive_a_shortage_of_open_files(tmp_path, free_descriptors):
    resource = pytest.importorskip("resource", reason="Windows has no such limit.")
    saved_store(folder := tmp_path / "vectors", keys := np.arange(3))
    store, limits = VectorStore(folder, "space", 4), resource.getrlimit(resource.RLIMIT_NOFILE)
    os.close(lowest_free := os.open(os.devnull, os.O_RDONLY))
    resource.setrlimit(resource.RLIMIT_NOFILE, (lowest_free + free_descriptors, limits[1]))
    try:
        with pytest.raises(SymscoutError, match="Too many open files"):
            store.rows_of(keys)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert holds(store, keys)


@pytest.mark.parametrize("fatal", ["vectors", "vectors.new"])
def test_a_table_survives_a_death_while_it_is_replaced(tmp_path, monkeypatch, fatal):
    saved_store(folder := tmp_path / "vectors", keys := np.arange(3))
    real = os.replace
    with monkeypatch.context() as patch:
        patch.setattr(
            os, "replace", lambda a, b: sys.exit() if Path(a).name == fatal else real(a, b)
        )
        with pytest.raises(SystemExit):
            saved_store(folder, np.arange(10, 12))
    assert holds(VectorStore(folder, "space", 4), keys)

    saved_store(folder, keys := np.arange(10, 12))
    assert holds(VectorStore(folder, "space", 4), keys)
    assert [path.name for path in tmp_path.glob("vectors*") if path.is_dir()] == ["vectors"]


def test_two_writers_keep_each_other_s_vectors_as_a_table_outgrows_its_file(tmp_path, monkeypatch):
    monkeypatch.setattr(table, "LANCEDB_FROM", 8)
    folder, keys = tmp_path / "vectors", np.arange(9)
    stores = [VectorStore(folder, "space", 4, most_unused=4) for _ in range(3)]
    for store, own in zip(stores, np.split(keys, 3), strict=True):
        store.add(own, np.full((3, 4), 0.5))
        store.rows_of(keys)
    forms = []
    for store in stores:
        store.save(keys)
        forms += [path.suffix for path in folder.glob("space.*")]
    assert forms == [".npy", ".npy", ".lance"]
    assert holds(VectorStore(folder, "space", 4), keys)


def test_an_edit_stores_only_the_vector_that_it_changes(project, folder):
    kept = function("first") + function("second")
    for last in ("third", "fourth"):
        project.write({"several.py": kept + function(last)}).run(RefreshIndex(wait=True))
    assert len(stored(folder)) == len(FILES) + 4


@pytest.mark.slow
def test_the_store_stays_small_through_many_edits(project, folder):
    fresh = sum(path.stat().st_size for path in files_in(folder))
    for edit in range(25):
        project.write({"0.py": function(f"edit_{edit}")}).run(RefreshIndex(wait=True))
        assert sum(path.stat().st_size for path in files_in(folder)) < 2 * fresh
    assert len(FILES) <= len(stored(folder)) <= 1.25 * len(FILES)
