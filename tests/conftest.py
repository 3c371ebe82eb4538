"""Every test gets its own home, and none sees the user's settings or git configuration."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from symscout import SymscoutError
from symscout.client.record import LIBRARY_VARIABLES
from symscout.core.memory import without_collection
from symscout.models import default_model
from symscout.models.model2vec import TableEmbedder
from symscout.models.onnx.embedder import OnnxEmbedder
from symscout.workspace.workspace import Workspace
from tests.history.past import past
from tests.operations.shop import shop, shop_files
from tests.reuse import workers_reused
from tests.server.fixtures import daemon, daemon_with_vectors, unstarted
from tests.support import Project

__all__ = ["daemon", "daemon_with_vectors", "past", "shop", "shop_files", "unstarted"]

# Tests that share something slow to make run in one xdist worker. Any other file is a group of its
# own. These are the longest groups, so they start first, in this order.
_GROUPS = {
    # A parser process takes seconds to compile every language's queries.
    "parser": ("editing/", "indexer/resolution/", "analysis/"),
    # These share a daemon.
    "daemon": ("server/", "client/"),
    "agreement": ("cli/test_agreement.py",),
    # These compile the queries in the test's own process.
    "queries": ("languages/", "fuzz/", "core/test_units.py"),
    # These share indexed repositories.
    "operations": ("operations/",),
    "storage": ("storage/",),
    "workspace": ("workspace/",),
}
# A test that wants the default transformer asks for `model_folder`. This is for wider fixtures.
os.environ["SYMSCOUT_MODEL_DOWNLOADS"] = "0"


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    with without_collection():
        return (yield)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    order = {group: place for place, group in enumerate(_GROUPS)}
    items.sort(key=lambda item: order.get(_group_of(item), len(order)))
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_group_of(item)))


def _group_of(item):
    file = item.nodeid.partition("::")[0].removeprefix("tests/")
    return next((group for group, paths in _GROUPS.items() if file.startswith(paths)), file)


@pytest.fixture(scope="session", autouse=True)
def _shared_workers():
    with workers_reused():
        yield


@pytest.fixture(scope="session", autouse=True)
def _skipped_without_links(tmp_path_factory):
    """Windows lets only some users make a symbolic link, and Wine only pretends to."""

    def skip(target, link, *_, **__):
        # pytest links to each folder that it makes, and does without that.
        if not str(link).endswith("current"):
            pytest.skip("No symbolic link can be made here.")

    link = tmp_path_factory.mktemp("links") / "link"
    with suppress(OSError):
        link.symlink_to("target")
    with pytest.MonkeyPatch.context() as patch:
        if not link.is_symlink():
            patch.setattr(os, "symlink", skip)
        yield


@pytest.fixture
def tmp_path(tmp_path_factory):
    """pytest's own lists the folders of all earlier tests to number each new one."""
    return Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    foreign = ("SYMSCOUT_", "GIT_", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME")
    for name in [name for name in os.environ if name.startswith(foreign)]:
        monkeypatch.delenv(name)
    for name in LIBRARY_VARIABLES - {"PATH"}:
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "user").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "user"))
    for name, folder in (("APPDATA", "Roaming"), ("LOCALAPPDATA", "Local")):
        # Windows is asked for these folders, so platformdirs has variables of its own for them.
        for variable in (name, f"WIN_PD_OVERRIDE_{name.replace('LOCAL', 'LOCAL_')}"):
            monkeypatch.setenv(variable, str(tmp_path / "user" / "AppData" / folder))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "user" / ".config"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("SYMSCOUT_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("SYMSCOUT_DAEMON", "0")
    monkeypatch.setenv("SYMSCOUT_MODEL_DOWNLOADS", "0")


@pytest.fixture
def project(tmp_path, monkeypatch):
    with Project(tmp_path / "project") as project:
        yield project
        # Nothing will read the vectors again, and LanceDB takes seconds to import.
        monkeypatch.setattr(Workspace, "save_vectors", lambda _: None)


@pytest.fixture
def own_parser(tmp_path, monkeypatch):
    """For a test that ends its parser process, which must not be the one that others share."""
    monkeypatch.syspath_prepend(tmp_path / "unused")


@pytest.fixture(scope="session")
def model_folder(request):
    """The real default transformer, downloaded once for each checkout."""
    try:
        return default_model.download(request.config.cache.mkdir("models"), lambda *_: None)
    except SymscoutError as error:
        pytest.skip(error.message)


@pytest.fixture
def embedded(monkeypatch):
    """The texts that the default or a chosen embedder is given, in order."""
    texts = []
    for kind in OnnxEmbedder, TableEmbedder:

        def recording(self, some, embed=kind.embed_documents):
            texts.extend(some)
            return embed(self, some)

        monkeypatch.setattr(kind, "embed_documents", recording)
    return texts
