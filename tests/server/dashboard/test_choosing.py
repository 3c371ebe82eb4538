"""The search page follows the repositories: as they come and go, and as they are first indexed."""

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from tests.server.daemons import running_daemon
from tests.support import Project

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    """It hardly waits for an index, so a request that meets a job is answered early."""
    settings = {"embeddings_backend": "none", "workers": 1, "index_wait_seconds": 1}
    with running_daemon(tmp_path_factory.mktemp("choosing") / "data", **settings) as daemon:
        yield daemon


@pytest.fixture
def register(daemon, tmp_path):
    """Add a folder that defines one function, until the test ends."""
    ids = []

    def register(folder, function, *, indexed=True):
        project = Project(tmp_path / folder).write({"app.py": f"def {function}(): ...\n"})
        words = ("index", "--repo") if indexed else ("repos", "add")
        assert daemon.inline(*words, project.root).returncode == 0
        rows = daemon.get("/api/repos")["repos"]
        ids.extend(row["id"] for row in rows if row["path"] == str(project.root))
        return ids[-1]

    yield register
    for each in ids:
        daemon.request("DELETE", f"/api/repos/{each}")


def writer_lock(daemon, repo):
    """While it is held, a job in that repository waits."""
    return FileLock(daemon.home / "indexes" / repo / "writer.lock")


def hits(page):
    return page.locator(".hit h2 a")


def test_a_search_during_a_first_index_is_made_again_when_it_ends(page, visit, daemon, register):
    repo = register("mill", "grind_wheat", indexed=False)
    with writer_lock(daemon, repo):
        visit("search", repo=repo, q="grind")
        expect(page.get_by_role("alert")).to_contain_text("still being indexed")
        expect(page.get_by_role("search")).to_contain_text("Indexing mill")
    expect(hits(page)).to_have_text(["grind_wheat"])
    expect(page.get_by_role("search")).not_to_contain_text("Indexing")


def test_a_search_of_all_takes_in_one_that_it_had_to_leave_out(page, visit, daemon, register):
    register("bakery", "grind_salt")
    with writer_lock(daemon, register("mill", "grind_wheat", indexed=False)):
        visit("search", q="grind")
        expect(page.locator(".notice")).to_contain_text("Left out mill")
        expect(hits(page)).to_have_text(["grind_salt"])
    expect(hits(page)).to_have_count(2)


def test_a_partial_answer_gives_way_to_the_whole(page, visit, daemon, register, tmp_path):
    repo = register("mill", "grind_wheat")
    with writer_lock(daemon, repo):
        daemon.request("POST", f"/api/repos/{repo}/reindex", {"full": True})
        (tmp_path / "mill" / "rye.py").write_text("def grind_rye(): ...\n")
        visit("search", repo=repo, q="grind")
        expect(page.locator(".notice")).to_contain_text("Partial answer")
        expect(hits(page)).to_have_text(["grind_wheat"])
    expect(hits(page)).to_have_count(2)
    expect(page.locator(".notice")).to_have_count(0)


def test_the_list_follows_the_repositories_and_tells_namesakes_apart(page, visit, register):
    visit("search", q="grind")
    expect(page.get_by_role("main")).to_contain_text("No repositories yet")
    register("old/mill", "grind_wheat")
    expect(hits(page)).to_have_text(["grind_wheat"])
    register("new/mill", "grind_rye")
    chooser = page.get_by_role("combobox")
    expect(chooser.locator("option")).to_have_text(["All repositories", "new/mill", "old/mill"])
    expect(chooser.locator("option:checked")).to_have_text("old/mill")

    chooser.select_option(label="All repositories")
    rye = page.locator(".hit", has_text="grind_rye")
    expect(rye.locator(".tag")).to_have_text("new/mill")
    rye.get_by_role("link").click()
    expect(page.locator("header.page .tag")).to_have_text("new/mill")

    visit("search", repo="mill", q="grind")
    expect(page.get_by_role("main")).to_contain_text("2 are named “mill”")
    page.get_by_role("link", name="old").click()
    expect(hits(page)).to_have_text(["grind_wheat"])


def test_an_unknown_repository_is_not_replaced_by_another(page, visit, daemon, register):
    repo = register("mill", "grind_wheat")
    for name in "search", "ask", "symbol":
        visit(name, repo=f"gone-{name}", q="grind", id="grind_wheat")
        expect(page.get_by_role("main")).to_contain_text(f"“gone-{name}” is not registered")
        expect(page.locator(".code")).to_have_count(0)

    register("bakery", "bake")
    visit("search", repo=repo, q="grind")
    expect(hits(page)).to_have_count(1)
    daemon.request("DELETE", f"/api/repos/{repo}")
    expect(page.get_by_role("heading", name="No such repository")).to_be_visible()
