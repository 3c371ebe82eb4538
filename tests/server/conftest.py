"""Daemons take a second or two to start, so tests that leave one as they found it share it."""

import pytest

from tests.server.daemons import Daemon, running_daemon


@pytest.fixture(scope="session")
def daemon(tmp_path_factory, shop_files):
    """The shop is registered, and so are the folders of other tests."""
    with running_daemon(tmp_path_factory.mktemp("daemon") / "data") as daemon:
        assert daemon.query("index", shop_files.root)["ok"]
        yield daemon


@pytest.fixture
def unstarted(tmp_path):
    """It makes no vectors, for storing them would add seconds to each stop."""
    yield (daemon := Daemon(tmp_path / "data", embeddings_backend="none"))
    daemon.kill()
