"""Daemons take a second or two to start, so tests that leave one as they found it share it."""

import pytest

from tests.server.daemons import Daemon, running_daemon


@pytest.fixture(scope="session")
def daemon(tmp_path_factory, shop_files):
    """The shop is registered, and so are the folders of other tests.

    It makes no vectors, for each repository's parser process would have to load the model.
    """
    yield from _with_shop(tmp_path_factory, shop_files, embeddings_backend="none", workers=1)


@pytest.fixture(scope="session")
def daemon_with_vectors(tmp_path_factory, shop_files):
    yield from _with_shop(tmp_path_factory, shop_files)


def _with_shop(tmp_path_factory, shop_files, **settings):
    with running_daemon(tmp_path_factory.mktemp("daemon") / "data", **settings) as daemon:
        # Unlike a query, a command waits for as long as a slow machine needs.
        assert daemon.envelope("index", "--repo", shop_files.root)["ok"]
        yield daemon


@pytest.fixture
def unstarted(tmp_path):
    """It makes no vectors, for storing them would add seconds to each stop."""
    daemon = Daemon(tmp_path / "data", embeddings_backend="none")
    # A daemon that a command starts takes its settings from the file alone.
    daemon.home.mkdir(mode=0o700)
    (daemon.home / "config.toml").write_text('embeddings_backend = "none"\n')
    yield daemon
    daemon.kill()
