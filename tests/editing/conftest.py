"""One open folder for a module's tests, each of which writes the files that it needs."""

import shutil

import pytest

from tests.support import Project


@pytest.fixture(scope="session")
def _shared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editing")
    with Project(folder / "project") as project:
        project.repo = project.open(home=folder / "data", embeddings_backend="none")
        yield project


@pytest.fixture
def scratch(_shared):
    for path in _shared.root.iterdir():
        shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
    return _shared
