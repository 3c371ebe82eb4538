"""Updating an index, and reporting on it."""

from pathlib import Path

from symscout import GetIndexStats, RefreshIndex
from tests.operations.shop import FILES


def test_a_refresh_reports_its_work(project):
    project.write({"a.py": "def a(): ...\n", "b.py": "def b(): ...\n"})
    repo = project.open(embeddings_backend="none")

    def work(**arguments):
        result = repo.run(RefreshIndex(**arguments))
        return result.added, result.modified, result.removed, result.parsed

    assert work() == (2, 0, 0, 2)
    assert work() == work(paths="a.py") == (0, 0, 0, 0)
    assert work(full=True) == (0, 0, 0, 2)
    (project.root / "b.py").unlink()
    project.write({"a.py": "def changed(): ...\n"})
    assert work() == (0, 1, 1, 1)


def test_named_files_that_are_not_indexed_are_pointed_out(shop):
    assert shop.run(RefreshIndex(paths="logo.png,gone.py,odd,NOTES.md")).warnings == [
        "logo.png is not indexed: binary.",
        "gone.py is not indexed: missing or ignored.",
    ]


def test_stats_add_up(shop):
    shop.run(RefreshIndex(wait=True))
    stats = shop.run(GetIndexStats())
    assert stats.files == len(FILES) - 1 == sum(row.files for row in stats.languages.values())
    assert stats.languages["java"].symbols == 4
    assert [(note.path, note.reason) for note in stats.skipped] == [("logo.png", "binary")]
    assert stats.backend == "static"
    assert Path(stats.location).is_dir()
    assert stats.size_bytes > 0


def test_stats_page_their_lists(shop):
    stats = shop.run(GetIndexStats(offset=1))
    assert (stats.skipped, stats.skipped_total) == ([], 1)
