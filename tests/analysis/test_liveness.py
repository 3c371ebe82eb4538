"""What a language or a framework uses without naming it is alive, and what is beside it is not."""

from pathlib import Path

import pytest

from symscout.analysis.liveness.conventions.rules import convention_files
from symscout.languages.registry import SEMANTICS
from symscout.operations.graph.unused import FindDeadCode
from tests.support import Project

# For each folder of the fixture, all that is listed at any grade.
LISTED = {
    "bash": {"_leftover": "probably"},
    "cpp": {"Leftover": "probably"},
    "csharp": {"Leftover": "surely"},
    "elixir": {"leftover": "surely", "backoff": "possibly"},
    "gem": {"leftover": "probably", "open_drawer": "possibly"},
    "go": {"leftover": "surely", "middle": "possibly"},
    "java": {"leftover": "surely"},
    "kotlin": {"leftover": "surely", "leftoverMember": "surely", "tillSize": "possibly"},
    "lua": {"leftover": "probably"},
    "patches": {
        "finish_scan": "possibly",
        "last_leaf": "possibly",
        "refuse_caller": "possibly",
        "leftover": "probably",
    },
    "php": {"leftover": "surely"},
    "python": {"__leftover": "surely"},
    "rails": {"abandoned": "probably"},
    "ruby": {
        "leftover": "probably",
        "leftover?": "probably",
        "drained?": "possibly",
        "sealed?": "possibly",
    },
    "rust": {"leftover": "surely"},
    "scala": {"Step": "surely", "leftover": "surely", "perform": "possibly"},
    "swift": {"Accent": "possibly", "leftover": "surely", "leftoverMember": "surely"},
    "typescript": {"leftover": "surely", "$root": "possibly"},
}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("liveness")
    with Project(folder / "project") as project:
        project.write(Path(__file__).with_name("liveness.txt").read_text("utf-8"))
        repo = project.open(home=folder / "home", embeddings_backend="none")
        return repo.run(FindDeadCode(min_grade="possibly", limit=500)).symbols


@pytest.mark.parametrize("folder", LISTED)
def test_only_what_nothing_uses_is_listed(rows, folder):
    listed = [row for row in rows if row.path.startswith(f"{folder}/")]
    assert {row.name: row.grade for row in listed} == LISTED[folder], [r.reason for r in listed]


def test_conventions_cover_the_languages_whose_references_are_read():
    files = convention_files()
    assert {name for file in files for name in file.languages} == SEMANTICS.keys()
    assert all(set(file.checked) <= set(file.languages) for file in files)
