"""Edges are the same whichever process resolves them."""

import pytest

from symscout.indexer.resolution import batch
from tests.indexer.resolution.checks import CASES, edge_rows, files_of
from tests.support import Project

# Python runs this as each worker starts.
WATCH = """
import os, pathlib
from symscout.indexer.resolution import batch

real = batch.edges_of

def watched(*arguments):
    pathlib.Path(__file__).with_name("asked").touch()
    return os._exit(9) if {dies} else real(*arguments)

batch.edges_of = watched
"""


@pytest.mark.parametrize("dies", [False, True])
def test_a_worker_resolves_some_files_and_its_death_loses_nothing(
    project, tmp_path, monkeypatch, dies
):
    for case in CASES:
        if case.stem.startswith(("python", "go")):
            project.write({f"{case.stem}/{path}": text for path, text in files_of(case).items()})
    alone = edge_rows(project.root, imports=True, workers=1, home=tmp_path / "alone")
    assert alone.count("\n") > 50

    hooks = Project(tmp_path / "hooks").write({"sitecustomize.py": WATCH.format(dies=dies)})
    monkeypatch.syspath_prepend(hooks.root)
    monkeypatch.setattr(batch, "_BYTES_PER_SHARE", 1)
    assert edge_rows(project.root, imports=True, workers=1, home=tmp_path / "shared") == alone
    assert (hooks.root / "asked").exists()


def test_trimming_or_freeing_the_caches_after_each_file_changes_no_edge(
    project, tmp_path, monkeypatch
):
    for case in CASES:
        if case.stem.startswith(("python", "go", "java")):
            project.write({f"{case.stem}/{path}": text for path, text in files_of(case).items()})
    kept = edge_rows(project.root, imports=True, workers=1, home=tmp_path / "kept")
    monkeypatch.setattr(batch, "_FREE_RATIO", 0)
    for limit in "_TRIM_BYTES", "_FREE_BYTES":
        monkeypatch.setattr(batch, limit, 0)
        assert edge_rows(project.root, imports=True, workers=1, home=tmp_path / limit) == kept
