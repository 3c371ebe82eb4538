"""Running the daemon from the dashboard: the first visit, jobs, health, the log and clients."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.server.daemons import blocked
from tests.server.dashboard.browsers import fact, heading, press, rows_of
from tests.support import needs_events

pytestmark = pytest.mark.slow

FILES = {"app.py": "def f(): ...\n", "lib/util.py": "def g(): ...\n"}


@pytest.fixture
def repo(daemon, project):
    return daemon.query("stats", project.write(FILES).root)["repo"]["id"]


def matching(*patterns):
    return [re.compile(pattern) for pattern in patterns]


def test_the_command_indexes_the_project_that_it_is_run_in_and_opens_its_page(
    page, daemon, project
):
    project.write(FILES).git("init")
    page.goto(daemon.inline("dashboard", "--no-browser", cwd=project.root / "lib").stdout.strip())
    expect(heading(page)).to_contain_text("project")
    expect(fact(page, "Symbols")).to_have_text("2")


def test_jobs_lists_a_rebuild_and_an_update_that_a_command_made(page, visit, daemon, project, repo):
    daemon.inline("index", "--full", "--repo", project.root)
    (project.root / "app.py").unlink()
    daemon.inline("stats", "--repo", project.root)
    visit("jobs")
    expect(rows_of(page, project)).to_have_text(
        matching("Updatedone1 removed", "Rebuilddone2 files read", "First indexdone2 files read")
    )


@needs_events
def test_an_edit_reaches_the_open_page_and_the_jobs_with_no_request(page, visit, project, repo):
    visit("repository", repo=repo)
    expect(fact(page, "Symbols")).to_have_text("2")
    project.write({"app.py": "def f(): ...\ndef h(): ...\n"})
    expect(fact(page, "Symbols")).to_have_text("3")
    visit("jobs")
    expect(rows_of(page, project).first).to_contain_text("Updatedone1 modified")


def test_an_open_page_keeps_up_with_what_changes_without_a_job(page, visit, daemon, repo):
    visit("repository", repo=repo)
    expect(fact(page, "Updated")).to_have_text("just now")
    expect(fact(page, "Source served")).to_have_text("none yet")
    daemon.query("read", repo=repo, path="app.py")
    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 150_000; }")
    expect(fact(page, "Updated")).to_have_text("2 minutes ago")
    expect(fact(page, "Source served")).to_contain_text("in 1 reply")
    page.reload()


def test_indexing_a_closed_repository_is_one_job(page, visit, daemon, project):
    daemon.inline("repos", "add", project.write(FILES).root)
    visit("repositories")
    rows_of(page, project).get_by_role("button", name="Index").click()
    expect(rows_of(page, project)).to_contain_text("indexed2")
    visit("jobs")
    expect(rows_of(page, project)).to_have_text(matching("Rebuilddone2 files read"))


def test_an_update_that_a_request_makes_is_shown_while_it_runs(page, visit, daemon, project, repo):
    visit("repositories")
    with ThreadPoolExecutor() as threads, blocked(daemon, project.root):
        threads.submit(daemon.query, "stats", repo=repo)
        expect(rows_of(page, project).get_by_role("progressbar")).to_be_visible()
        assert re.search(r"running +update of .*project", daemon.inline("status").stdout)
    expect(rows_of(page, project)).to_contain_text("indexed3")


def test_a_failure_and_its_reason_are_in_the_list_until_it_is_mended(
    page, visit, daemon, project, repo
):
    reason = "holds more than 1 files"
    daemon.inline("index", "--full", "--repo", project.root, env={"SYMSCOUT_MAX_FILES": "1"})
    visit("repositories")
    expect(rows_of(page, project)).to_contain_text(re.compile(f"{reason}.*failed"))
    for command in ("status", "repos"):
        assert reason in daemon.inline(command).stdout
    assert f"WARNING Rebuild of {project.root} failed: " in daemon.log

    rows_of(page, project).get_by_role("button", name="Re-index").click()
    expect(rows_of(page, project).locator(".status")).to_have_text("indexed")
    expect(rows_of(page, project)).not_to_contain_text(reason)
    assert reason not in daemon.inline("status").stdout
    visit("jobs")
    expect(rows_of(page, project).nth(1)).to_contain_text(re.compile(f"{reason}.*Rebuildfailed"))


def test_a_stopped_daemon_is_not_shown_as_healthy_and_the_page_outlasts_it(page, visit, daemon):
    visit("logs")
    expect(page.locator("#daemon")).to_contain_text("Version")
    press(page, "Pause")
    daemon.process.suspend()
    try:
        expect(page.locator("#daemon")).to_have_text("Not answering")
        expect(page.locator("#toasts")).to_contain_text("The daemon does not answer")
    finally:
        daemon.process.resume()
    expect(page.locator("#daemon")).to_contain_text("Version")
    expect(page.locator("#toasts")).not_to_contain_text("does not answer")
    expect(heading(page)).to_contain_text("paused")
    press(page, "Resume")


def test_the_log_tells_outcomes_in_words_and_deletions(page, visit, daemon, project, repo):
    for words in (
        ["definition", "f"],
        ["definition", "nowhere"],
        ["grep", "nowhere"],
        ["definition", "--no-such"],
    ):
        daemon.inline(*words, "--repo", project.root)
    daemon.query("definition", repo=repo, symbol="nowhere")
    daemon.request("DELETE", f"/api/repos/{repo}")
    visit("logs")
    root = re.escape(str(project.root))
    expect(page.get_by_role("log").locator(".entry")).to_contain_text(
        matching(
            rf"cli definition: ok in \d+ ms, for {root}",
            rf"cli definition: not found in \d+ ms, for {root}",
            "cli grep: nothing found",
            "cli definition: invalid argument",
            "api definition: not found",
            f"Deleted the index of {root}",
        )
    )


def test_clients_names_the_repository_and_not_the_shells_folder(page, visit, daemon, project, repo):
    daemon.inline("stats", "--repo", project.root, cwd=project.root / "lib")
    visit("clients")
    page.get_by_role("row").filter(has_text="symscoutCLI").get_by_role("link").click()
    expect(page).to_have_url(re.compile(f"repository\\?repo={repo}$"))
    expect(heading(page)).to_contain_text("project")
