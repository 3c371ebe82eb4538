"""How far embedding has come, in a daemon whose model can be held up after its first step."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from symscout import models
from tests.server.daemons import Daemon, wait_until
from tests.server.dashboard.browsers import fact, heading, rows_of

pytestmark = pytest.mark.slow

DAEMON = """
import sys
from filelock import FileLock
from symscout.cli.background import main
from symscout.vectors.background import BackgroundEmbedding

def held_up(task, source, next_step=BackgroundEmbedding.next_step):
    def work(*arguments):
        with FileLock(sys.argv[1]):
            step.work(*arguments)

    step = next_step(task, source)
    return step._replace(work=work) if step and step.done else step

BackgroundEmbedding.next_step = held_up
main([])
"""


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    table = Path(models.__file__).parent / "bundled"
    daemon = Daemon(tmp_path_factory.mktemp("embedding") / "data", embeddings_model=table)
    command = [sys.executable, "-P", "-c", DAEMON, daemon.home.parent / "model.lock"]
    with subprocess.Popen(command, env=daemon.environment) as process:
        try:
            wait_until(lambda: daemon.inline("status").returncode == 0)
            yield daemon
        finally:
            process.kill()


def test_embedding_shows_in_the_list_on_the_page_and_as_a_job(page, visit, daemon, project):
    project.write({f"m{n}.py": f"def job{n}():\n    return {n}\n" for n in range(10)})
    with FileLock(daemon.home.parent / "model.lock"):
        repo = daemon.query("stats", project.root)["repo"]["id"]
        visit("repositories")
        expect(rows_of(page, project)).to_contain_text("indexed20% embedded")
        visit("repository", repo=repo)
        expect(heading(page).get_by_role("progressbar")).to_have_attribute("value", "2")
        expect(fact(page, "Vectors")).to_contain_text("20% embedded")
        assert re.search(r"running +embedding of .*project: 20%", daemon.inline("status").stdout)
        visit("jobs")
        expect(rows_of(page, project).first).to_contain_text("Embeddingrunning20% embedded")
        visit("repository", repo=repo)
    expect(fact(page, "Vectors")).to_have_text("100% embedded")
    expect(heading(page).get_by_role("progressbar")).to_have_count(0)
    visit("jobs")
    expect(rows_of(page, project).first).to_contain_text("Embeddingdone100% embedded")
