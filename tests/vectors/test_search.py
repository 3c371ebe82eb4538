"""In a large repository LanceDB's index finds the nearest units, in place of a scan."""

import email
import shutil
from pathlib import Path

import lancedb
import pytest

from symscout import GetIndexStats, RefreshIndex, SearchCode
from symscout.models.static import bundled_embedder
from symscout.vectors import store as vectors
from symscout.vectors import table as vector_table
from symscout.vectors.vector_search import VectorSearch
from tests.indexer.asking import function

QUERIES = ["parse a date", "fold a long header line", "decode base64 text", "quote an address"]
FILTERS = [{}, {"path": "mime"}, {"kind": ["method"]}, {"kind": ["class"]}]


def search(project, query, **only):
    hits = project.run(SearchCode(query=query, mode="vector", limit=5, **only)).hits
    return [hit.id for hit in hits]


@pytest.mark.slow
def test_the_index_finds_what_a_scan_does_and_survives_edits(project, monkeypatch):
    monkeypatch.setattr(vector_table, "LANCEDB_FROM", 0)
    source = Path(email.__file__).parent
    project.write({str(p.relative_to(source)): p.read_text("utf-8") for p in source.rglob("*.py")})
    project.run(RefreshIndex(wait=True))
    scanned = [[search(project, query, **only) for query in QUERIES] for only in FILTERS]
    assert all(map(any, scanned))

    monkeypatch.setattr(vectors, "INDEXED_FROM", 100)
    monkeypatch.setattr(vector_table, "_PROBED_SHARE", 1)
    monkeypatch.setattr(vector_table, "_MOST_VERSIONS", 3)
    project.run(RefreshIndex(wait=True))
    assert [[search(project, query, **only) for query in QUERIES] for only in FILTERS] == scanned

    with monkeypatch.context() as slower:
        slower.setattr(vectors.VectorStore, "is_index_quicker", lambda _: False)
        slower.setattr(vectors.VectorStore, "shortlist", lambda *_: pytest.fail("looked up"))
        assert [[search(project, q, **only) for q in QUERIES] for only in FILTERS] == scanned
    monkeypatch.setattr(vectors.VectorStore, "is_index_quicker", lambda _: True)
    assert [[search(project, query, **only) for query in QUERIES] for only in FILTERS] == scanned

    folder = Path(project.run(GetIndexStats()).location) / "vectors"
    with monkeypatch.context() as no_scans:
        no_scans.setattr(VectorSearch, "of_all", property(lambda _: pytest.fail("scanned")))
        for name in ("water_the_garden", "bake_a_cake", "tune_the_piano"):
            project.write({"new.py": function(name)})
            assert search(project, name.replace("_", " "))[0] == f"new.py::{name}"
            project.run(RefreshIndex(wait=True))
            assert search(project, name.replace("_", " "))[0] == f"new.py::{name}"
    table = lancedb.connect(folder).open_table(bundled_embedder().space)
    assert table.list_indices()
    assert len(table.list_versions()) <= 3

    shutil.rmtree(folder)
    assert [search(project, query) for query in QUERIES] == scanned[0]
