"""The daemon's index follows the files."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.daemons import wait_until
from tests.support import needs_events

pytestmark = pytest.mark.slow


def test_three_clients_during_edits_each_read_what_they_wrote(daemon, project):
    project.write({f"m{client}.py": "" for client in range(3)})

    def edit_and_ask(client):
        for step in range(8):
            name = f"version_{client}_{step}"
            project.write({f"m{client}.py": "\n" * step + f"def {name}(): ...\n"})
            found = daemon.query("definition", project.root, symbol=name)
            assert found["result"]["symbol"]["start_line"] == step + 1

    with ThreadPoolExecutor() as threads:
        list(threads.map(edit_and_ask, range(3)))


@needs_events
def test_an_edit_is_indexed_without_a_request(daemon, project):
    repository = daemon.query("stats", project.write({"a.py": "def f(): ...\n"}).root)["repo"]["id"]
    project.write({"b.py": "def g(): ...\n"})
    wait_until(lambda: daemon.get(f"/api/repos/{repository}")["symbols"] == 2)
