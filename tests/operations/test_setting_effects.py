"""What each setting changes. Those of one front end are tested with it."""

import subprocess
from pathlib import Path

import pytest

import symscout
from symscout import GetIndexStats, RefreshIndex, SearchCode, SearchFiles
from tests.operations.shop import failure
from tests.support import needs_events


def run(root, request, **settings):
    with symscout.open(root, **settings) as repo:
        return repo.run(request)


@pytest.fixture
def small(project, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "none")
    return project.write({"a.py": "def a(): ...\n", "b.md": "A longer line of prose.\n"}).root


def test_patterns_and_size_choose_the_files(small):
    def paths(**settings):
        return [file.path for file in run(small, SearchFiles(), **settings).files]

    assert paths() == ["a.py", "b.md"]
    assert paths(max_file_bytes=20) == ["a.py"]
    assert paths(index_patterns=["*.py"]) == ["a.py"]
    assert paths(exclude_patterns=["*.py"]) == ["b.md"]


def test_max_files(small):
    assert "max_files" in str(failure(run, small, SearchFiles(), max_files=1)).lower()


def test_auto_index_and_home(small, tmp_path):
    settings = {"auto_index": False, "home": tmp_path / "elsewhere"}
    assert "symscout index" in failure(run, small, GetIndexStats(), **settings).hint
    run(small, RefreshIndex(), **settings)
    assert Path(run(small, GetIndexStats(), **settings).location).is_relative_to(settings["home"])


def test_allow_any_root(small):
    assert failure(run, Path.home(), SearchFiles()).code == "workspace_unavailable"
    assert run(Path.home(), SearchFiles(), allow_any_root=True).total == 0


def test_without_embeddings_search_is_by_keyword(small):
    assert run(small, SearchCode(query="prose")).hits[0].path == "b.md"
    assert run(small, GetIndexStats()).model == "none"
    assert failure(run, small, SearchCode(query="a", mode="vector")).code == "model_unavailable"


@pytest.mark.usefixtures("own_parser")
@pytest.mark.slow
def test_parse_timeout_and_failure_share(small):
    (small / "a.py").write_text("def a(): ...\n" * 20_000)
    stats = run(small, GetIndexStats(), parse_timeout_seconds=0.001)
    assert (stats.symbols, [note.path for note in stats.parse_failures]) == (0, ["a.py"])
    assert "1 of 1 python" in stats.warnings[0]
    assert not run(small, GetIndexStats(), parse_failure_share=1).warnings


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.usefixtures("own_parser")
def test_workers(small, monkeypatch, workers):
    for number in range(100):
        (small / f"{number}.txt").write_text("text")
    commands, start = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess,
        "Popen",
        lambda words, **more: commands.append(words) or start(words, **more),
    )
    run(small, RefreshIndex(), workers=workers)
    assert sum("symscout.system.worker_main" in words for words in commands) == workers


@needs_events
@pytest.mark.parametrize(("mode", "watcher"), [("auto", "events"), ("poll", "polling")])
def test_watch_mode(shop, mode, watcher):
    assert run(shop.root, GetIndexStats(), watch_mode=mode).watcher == watcher


def test_max_query_chars(shop):
    error = failure(run, shop.root, SearchCode(query="invoice"), max_query_chars=6)
    assert "max_query_chars" in error.hint


@pytest.mark.parametrize(("alpha", "mode"), [(0, "keyword"), (1, "vector")])
def test_hybrid_alpha_runs_from_keywords_to_vectors(shop, alpha, mode):
    blended = run(shop.root, SearchCode(query="email a bill"), hybrid_alpha=alpha)
    assert blended.hits == shop.run(SearchCode(query="email a bill", mode=mode)).hits


@pytest.mark.parametrize(
    ("setting", "path", "sign"),
    [("rank_test_penalty", "tests", -1), ("rank_exported_boost", "billing", 1)],
)
def test_ranking_multipliers(shop, setting, path, sign):
    request = SearchCode(query="send_invoice", path=path)
    off, high = (run(shop.root, request, **{setting: n}).hits[0].score for n in (0, 5))
    assert sign * (high - off) > 0
