"""Chosen models at work. The embedder is a real table; the others are scripted."""

import shutil
import threading
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from symscout import (
    ExplainSearch,
    FindStaleDescriptions,
    FindUndocumentedSymbols,
    GetIndexStats,
    GetSymbolCard,
    RefreshIndex,
    SearchCode,
    models,
)
from symscout.core.preferences import Preferences
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.dispatch import dispatch
from symscout.search.neural import model_search, rescoring
from symscout.vectors import descriptions as describing
from symscout.vectors import model_vectors
from symscout.workspace.repository_cache import RepositoryCache
from symscout.workspace.workspace import Workspace
from tests.server.daemons import wait_until

FILES = {
    "core.py": "def parse_date(text): ...\n\ndef zq(a, b):\n    return a ^ b\n",
    "dates.py": 'def format_date(date):\n    """Write a date as text."""\n',
    **{
        f"job{n}.py": f"from core import zq\ndef job{n}():\n    'Run.'\n    zq(1, 2)\n"
        for n in range(12)
    },
}


@pytest.fixture
def table(tmp_path):
    return str(shutil.copytree(Path(models.__file__).parent / "bundled", tmp_path / "table"))


class Scripted:
    name = "scripted"

    def __init__(self, choice):
        pass

    def reply(self, instruction, most_tokens):
        if "explanation" in instruction:
            return "def format_date(date): write date text"
        if "zq" in instruction:
            return "This Python function encrypts bytes with a cipher. It is fine."
        return "Reads."

    def score(self, query, passages):
        return np.array([9 * ("job7" in passage) for passage in passages], np.float32)


def test_important_symbols_come_first_and_nothing_is_embedded_twice(project, table, embedded):
    with project.write(FILES).open(embeddings_model=table) as repo:
        repo.run(RefreshIndex(wait=True))
        stats = repo.run(GetIndexStats())
    assert (stats.backend, stats.model, stats.embedded) == ("static", "table", 1)
    assert any("zq" in text.split()[1] for text in embedded[:2])
    assert len(embedded) == len(set(embedded))

    embedded.clear()
    repo = project.write({"dates.py": "def today(): ...\n"}).open(embeddings_model=table)
    repo.run(RefreshIndex(full=True, wait=True))
    project.write({"dates.py": FILES["dates.py"]})
    repo.run(RefreshIndex(wait=True))
    assert ["today" in text for text in embedded] == [True]
    hit = repo.run(ExplainSearch(query="write a date")).hits[0]
    assert "model_meaning" in [term.signal for term in hit.signals]


def test_vectors_of_different_models_are_kept_apart(project, table, embedded, tmp_path):
    project.write(FILES)
    other = shutil.copytree(table, tmp_path / "other" / "table")
    tensors = load_file(other / "model.safetensors")
    save_file(tensors | {"embeddings": -tensors["embeddings"]}, other / "model.safetensors")
    for model in (table, str(other), table):
        with project.open(embeddings_model=model) as repo:
            repo.run(RefreshIndex(wait=True))
    assert len(embedded) == 2 * len(set(embedded))
    assert len(list((tmp_path / "data").glob("indexes/*/chosen-vectors/*/*.npy"))) == 2


def test_a_large_model_keeps_no_search_waiting_for_a_shortlist(
    project, table, embedded, monkeypatch
):
    monkeypatch.setattr(model_search, "_QUICK_BACKENDS", ())
    monkeypatch.setattr(Workspace, "start_background_tasks", lambda *_, **__: None)
    repo, query = (
        project.write(FILES).open(embeddings_model=table),
        SearchCode(query="parse a date"),
    )
    found = repo.run(query)
    assert (embedded, found.hits) == ([], project.run(query).hits)
    assert "has embedded 0%" in found.warnings[0]
    repo.run(RefreshIndex(wait=True))
    assert repo.run(query).warnings == []


def test_the_daemon_answers_while_a_model_loads_and_then_fills_in(project, table, monkeypatch):
    may_load, load = threading.Event(), model_vectors.load_embedder
    monkeypatch.setattr(model_vectors, "load_embedder", lambda c: may_load.wait(30) and load(c))
    project.write(FILES)
    with closing(RepositoryCache(watch=True, in_background=True)) as repository_cache:

        def ask(request):
            scope = RequestScope(repository_cache, Preferences({"embeddings_model": table}))
            return dispatch(scope, request, project.root).result

        found = ask(SearchCode(query="parse a date"))
        assert (found.hits[0].name, "still loading" in found.warnings[0]) == ("parse_date", True)
        assert ask(GetIndexStats()).model == "symscout-static-256"
        may_load.set()
        wait_until(lambda: not ask(SearchCode(query="parse a date")).warnings)


@pytest.mark.parametrize(
    "settings",
    [
        {"embeddings_model": "/nowhere/model"},
        {"reranker_enabled": True, "reranker_model": "no such name"},
        {"hyde_enabled": True, "descriptions_model": "no such name"},
    ],
)
def test_a_model_that_fails_costs_a_warning_and_changes_nothing(project, settings):
    query = SearchCode(query="parse a date")
    found = project.write(FILES).open(**settings).run(query)
    assert found.hits == project.run(query).hits
    (warning,) = found.warnings
    assert "/nowhere/model" in warning or "no such name" in warning


def test_the_reranker_is_blended_in_when_asked_for(project, monkeypatch):
    monkeypatch.setattr(rescoring, "load_reranker", Scripted)
    project.write({f"{n}/jobs.py": f"def run():\n    job{n}\n" for n in range(9)})
    project.write(
        {"best.py": "def run_all_jobs():\n    'Run the jobs.'\n" + "    run(jobs)\n" * 30}
    )

    def paths(**arguments):
        return [hit.path for hit in project.run(SearchCode(query="run all jobs", **arguments)).hits]

    assert paths(rerank=True)[:2] == ["best.py", "7/jobs.py"] != paths()[:2]


def test_descriptions_are_searched_shown_kept_and_outdated(project, monkeypatch):
    monkeypatch.setattr(describing, "load_generator", Scripted)
    plain = project.write(FILES).repo

    def undocumented():
        return [row.name for row in project.open().run(FindUndocumentedSymbols()).symbols]

    assert undocumented() == ["zq", "parse_date"]
    with project.open(descriptions_enabled=True) as repo:
        repo.run(RefreshIndex(wait=True))
        assert repo.run(SearchCode(query="encrypt with a cipher")).hits[0].name == "zq"
        (card,) = repo.run(GetSymbolCard(symbol=["zq"])).cards
        assert (card.summary, card.summary_is_generated) == ("Encrypts bytes with a cipher.", True)
    plain.run(RefreshIndex(full=True))
    assert undocumented() == []

    project.write({"core.py": FILES["core.py"].replace("^", "+")})
    (stale,) = plain.run(FindStaleDescriptions()).symbols
    assert (stale.name, stale.model, undocumented()) == ("zq", "scripted", ["zq"])


def test_a_generated_snippet_steers_the_search_towards_similar_code(project, monkeypatch):
    def score(repo):
        hits = repo.run(SearchCode(query="parse a date")).hits
        return next(hit.score for hit in hits if hit.name == "format_date")

    monkeypatch.setattr(describing, "load_generator", Scripted)
    assert score(project.write(FILES).open(hyde_enabled=True)) > score(project.repo)
