"""A large update overlaps its steps, and still gives the index that small ones would."""

import pytest

from symscout import SearchCode
from symscout.indexer import update
from tests.indexer.asking import function

FILES = {
    "mail.py": function("send_email"),
    "shapes.py": function("draw_circle") + function("draw_square"),
    "empty.py": "",
}
SEARCH = SearchCode(query="draw a circle or send an email")


@pytest.fixture(autouse=True)
def with_vectors(monkeypatch):
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "static")


def test_workers_make_the_vectors_that_a_search_would(project, tmp_path, monkeypatch):
    expected = project.write(FILES).run(SEARCH).hits
    assert len(expected) == 3
    monkeypatch.setattr(update, "_BULK_FROM", 1)
    monkeypatch.setattr("symscout.vectors.embeddings.texts_to_embed", None)
    with project.open(home=tmp_path / "other") as repo:
        assert repo.run(SEARCH).hits == expected


def test_keywords_written_early_do_not_outlast_a_first_index_that_fails(
    project, tmp_path, monkeypatch
):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(update, "_BULK_FROM", 1)
    with monkeypatch.context() as patch:
        patch.setattr(update, "update_centrality", interrupt)
        with pytest.raises(KeyboardInterrupt):
            project.write(FILES).run(SEARCH)
    assert list(tmp_path.glob("data/indexes/*/unit-words/*.term"))

    (project.root / "shapes.py").unlink()
    found = project.run(SEARCH)
    with project.open(home=tmp_path / "other") as repo:
        assert found == repo.run(SEARCH)
    assert [hit.name for hit in found.hits] == ["send_email"]
