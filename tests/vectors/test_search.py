"""In a large repository the nearest units are shortlisted, by signs or by LanceDB's index."""

import email
import shutil
from pathlib import Path

import lancedb
import numpy as np
import pytest

from symscout import GetIndexStats, RefreshIndex, SearchCode
from symscout.models.static import bundled_embedder
from symscout.vectors import store as vectors
from symscout.vectors import table as vector_table
from symscout.vectors import vector_search
from symscout.vectors.quantization import QuantizedVectors, as_query, quantize
from tests.indexer.asking import function

QUERIES = ["parse a date", "fold a long header line", "decode base64 text", "quote an address"]
FILTERS = [{}, {"path": "mime"}, {"kind": ["method"]}, {"kind": ["class"]}]


def search(project, query, **only):
    hits = project.run(SearchCode(query=query, mode="vector", limit=5, **only)).hits
    return [hit.id for hit in hits]


@pytest.mark.parametrize("dimensions", [12, 100, 384])
def test_signs_are_counted_where_the_query_is_large(dimensions):
    numbers = quantize(np.random.default_rng(0).normal(size=(9000, dimensions)))
    rows = QuantizedVectors.of(numbers[:10]).extended_to(numbers)
    query = np.resize(np.float32([1, -1, 0.01, -1, 1, -0.01, 0.01, 1, 0.5, -1]), dimensions)
    sizes = np.abs(query)
    is_large = sizes >= np.sort(sizes)[int(0.45 * dimensions)]
    expected = (((numbers > 0) != (query > 0)) & is_large).sum(axis=1)
    assert rows.disagreements(as_query(query)).tolist() == expected.tolist()


@pytest.mark.slow
def test_the_index_finds_what_a_scan_does_and_survives_edits(project, monkeypatch):
    monkeypatch.setattr(vector_table, "LANCEDB_FROM", 0)
    source = Path(email.__file__).parent
    project.write({str(p.relative_to(source)): p.read_text("utf-8") for p in source.rglob("*.py")})
    project.run(RefreshIndex(wait=True))
    scanned = [[search(project, query, **only) for query in QUERIES] for only in FILTERS]
    assert all(map(any, scanned))

    monkeypatch.setattr(vector_search, "SHORTLISTED_FROM", 100)
    monkeypatch.setattr(vector_search, "_MEASURED_FOR_EACH", 5)
    assert [[search(project, query, **only) for query in QUERIES] for only in FILTERS] == scanned

    monkeypatch.setattr(vectors, "INDEXED_FROM", 100)
    monkeypatch.setattr(vector_table, "_PROBED_SHARE", 1)
    monkeypatch.setattr(vector_table, "_MOST_VERSIONS", 3)
    project.run(RefreshIndex(wait=True))
    assert [[search(project, query, **only) for query in QUERIES] for only in FILTERS] == scanned
    if not vector_table.can_build_index():
        pytest.skip("This LanceDB cannot build the index that the rest needs.")

    folder = Path(project.run(GetIndexStats()).location) / "vectors"
    with monkeypatch.context() as no_scans:
        no_scans.setattr(QuantizedVectors, "disagreements", lambda *_: pytest.fail("scanned"))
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
