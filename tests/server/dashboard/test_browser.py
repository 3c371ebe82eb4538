"""The dashboard in a real browser, served by a real daemon."""

import re

import pytest
from playwright.sync_api import expect

from tests.server.dashboard.browsers import heading, press, sign_in_link
from tests.support import Project

pytestmark = pytest.mark.slow

MARKUP = '<img src=x onerror="document.title=1"><script>document.title=2</script>'
FILES = {
    "post.py": (
        "def weigh_letter(letter):\n"
        "    return len(letter)\n"
        "def frank_letter(letter):\n"
        '    """Stamp a letter by its weight."""\n'
        "    if not letter:\n"
        "        raise ValueError(letter)\n"
        "    return weigh_letter(letter) * 2\n"
        "def post_letter(letter):\n"
        "    return frank_letter(letter)\n"
        "post_letter('hello')\n"
    ),
    "<img src=x>.py": f"def banner():\n    '''{MARKUP}'''\n    return '\u202e'\n",
    "air.js": "/**\n * Return the class of a zeppelin.\n */\nfunction classify() {}\n",
    "<img src=y>.bin": b"\0\1",
}


@pytest.fixture(scope="module")
def daemon(daemon_with_vectors):
    return daemon_with_vectors


@pytest.fixture(scope="module")
def office(daemon, tmp_path_factory):
    """The id of a repository with markup in its name, its paths and its source."""
    project = Project(tmp_path_factory.mktemp("dashboard") / "<img src=z>office").write(FILES)
    return daemon.query("stats", project.root)["repo"]["id"]


def test_a_link_signs_in_once_and_the_token_stays_out_of_the_browser(page, daemon):
    page.goto(link := sign_in_link(daemon))
    expect(heading(page)).to_have_text("Repositories")
    assert page.url == f"{daemon.url}/#/repositories"
    assert daemon.token not in link + page.evaluate("JSON.stringify(localStorage)")
    assert not page.context.cookies()

    press(page, "Sign out")
    expect(page.get_by_role("main")).to_contain_text("You are signed out")
    page.goto(link)
    expect(page.get_by_role("main")).to_contain_text("This link is used or has expired")


def test_signing_out_ends_every_key_that_the_browser_was_given(page, daemon, monkeypatch):
    starts, keys = [], []
    monkeypatch.setattr("webbrowser.open", lambda link: starts.append(link) or True)
    daemon.inline("dashboard", env={"DISPLAY": ":0"})
    for link in (*starts, sign_in_link(daemon).replace("127.0.0.1", "localhost")):
        page.goto(link, wait_until="commit")
        expect(page).to_have_url(f"{daemon.url}/#/repositories")
        expect(heading(page)).to_have_text("Repositories")
        keys.append(page.evaluate("localStorage.session"))
    press(page, "Sign out")
    expect(page.get_by_role("main")).to_contain_text("You are signed out")
    replies = [daemon.request("GET", "/api/repos", Authorization=f"Bearer {key}") for key in keys]
    assert [reply.status for reply in replies] == [401, 401]


def test_search_by_keyboard_shows_highlighted_code_and_the_score_by_signal(
    page, visit, daemon, office
):
    visit("repository", repo=office)
    expect(heading(page)).to_contain_text("office")
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.insert_text("stamp by weight")
    best = page.locator(".hit").first
    expect(best.get_by_role("link")).to_have_text("frank_letter")
    expect(best.locator(".code .keyword").first).to_have_text("def")

    (scored,) = daemon.query("explain", repo=office, query="stamp by weight", limit=1)["result"][
        "hits"
    ]
    for key in ("ArrowDown", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(best.get_by_role("table").locator("code")).to_have_text(
        [term["signal"] for term in scored["signals"]]
    )
    # The bar's solid part is the score, and all the gains of the best hit fill it.
    widths = best.locator(".score i").evaluate_all(
        "parts => parts.map(i => i.getBoundingClientRect().width / i.parentNode.offsetWidth"
        " * (i.className === 'penalties' ? -1 : 1))"
    )
    gains = sum(max(term["contribution"], 0) for term in scored["signals"])
    assert sum(widths) == pytest.approx(scored["score"] / gains, abs=0.01)

    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(heading(page)).to_contain_text("frank_letter")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("stamp by weight")


def test_a_snippets_line_is_styled_for_what_it_is_part_of(page, visit, office):
    visit("search", repo=office, q="zeppelin", mode="keyword")
    expect(page.locator(".line[data-number='2'] .comment")).to_have_text(
        " * Return the class of a zeppelin."
    )


def test_search_over_all_names_each_hits_repository_or_says_there_is_none(page, visit, office):
    visit("search", q="frank_letter parcel", mode="keyword")
    for name in ("office", "shop"):
        hit = page.locator(".hit", has=page.locator(".tag", has_text=name)).first
        expect(hit.locator(".score .keywords")).to_be_visible()
    page.get_by_role("searchbox").fill("xylophonist")
    expect(page.get_by_role("heading", name="No hits")).to_be_visible()


def test_the_symbol_page_has_a_card_and_its_picture_leads_along_the_calls(page, visit, office):
    visit("symbol", repo=office, id="post.py::frank_letter")
    expect(page.locator(".summary")).to_have_text("Stamp a letter by its weight.")
    expect(page.locator("dt:text('Raises') + dd")).to_have_text("ValueError")
    callers, callees = (page.get_by_role("list", name=side) for side in ("callers", "callees"))
    expect(callees.locator("strong")).to_have_text(["weigh_letter"])
    expect(page.locator(".wires path")).to_have_count(2)

    callers.get_by_role("link", name="post_letter").click()
    expect(page.locator(".marked")).to_have_text("return frank_letter(letter)")
    callers.get_by_role("link", name="post.py:10").click()
    expect(page.locator(".marked")).to_have_text("post_letter('hello')")

    visit("symbol", repo=office, id="post.py::frank_leter")
    expect(page.get_by_role("alert").get_by_role("link").first).to_contain_text("frank_letter")


def test_markup_in_source_paths_and_names_stays_text(page, visit, daemon, office):
    daemon.request("POST", "/api/query/repos", {}, **{"User-Agent": MARKUP})
    for name, parameters, texts in (
        ("clients", {}, [MARKUP]),
        ("repository", {"repo": office}, ["<img src=z>office", "<img src=y>.bin"]),
        ("search", {"repo": office, "q": f"banner {MARKUP}"}, [MARKUP, "<img src=x>.py"]),
        ("symbol", {"repo": office, "id": "banner"}, [MARKUP, r"return '\u202e'"]),
        ("symbol", {"repo": office, "id": "<img src=q>"}, ["<img src=q>"]),
        ("logs", {}, ["<img src=z>office"]),
    ):
        visit(name, **parameters)
        for text in texts:
            expect(page.get_by_role("main")).to_contain_text(text)
        assert page.locator("main img, main script").count() == 0
        assert page.title().endswith("symscout")


def test_reindexing_runs_a_job_and_deleting_asks_first(page, visit, daemon, project):
    project.write({"app.py": "def f(): ...\n", "lib.py": "def g(): ...\n"})
    repo = daemon.query("stats", project.root)["repo"]["id"]
    visit("repository", repo=repo)
    expect(page.locator("dt:text('Symbols') + dd")).to_have_text("2")
    project.write({"app.py": "def f(): ...\ndef h(): ...\n"})
    press(page, "Re-index project")
    expect(page.locator("dt:text('Symbols') + dd")).to_have_text("3")
    visit("jobs")
    rebuild = page.get_by_role("row").filter(has_text=str(project.root)).filter(has_text="Rebuild")
    expect(rebuild).to_contain_text(re.compile("done.*2 files read"))

    visit("repositories")
    row = page.get_by_role("row").filter(has_text=str(project.root))
    row.get_by_role("button", name="Delete").click()
    # The safe answer has the focus.
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_have_count(0)
    assert daemon.get(f"/api/repos/{repo}")["state"] == "indexed"
    row.get_by_role("button", name="Delete").click()
    press(page, "Delete index")
    expect(row).to_have_count(0)
    assert not (daemon.home / "indexes" / repo).exists()
    assert (project.root / "app.py").exists()


def test_the_log_is_live_and_can_be_paused_and_filtered(page, visit, daemon):
    visit("logs")
    log = page.get_by_role("log")
    daemon.query("todos", repo="shop", path="nowhere")
    expect(log).to_contain_text("api todos")

    # The other browser's test may have used this daemon.
    earlier = (entries := log.get_by_text("api routes")).count()
    press(page, "Pause")
    daemon.query("routes", repo="shop")
    expect(heading(page)).to_contain_text(re.compile("paused, [1-9]"))
    expect(entries).to_have_count(earlier)
    press(page, "Resume")
    expect(entries).to_have_count(earlier + 1)

    # The web server logs a warning for a malformed request.
    with daemon.response("NOT A METHOD", "/") as response:
        assert response.status == 400
    page.get_by_role("radio", name="Warnings").check()
    expect(log).to_contain_text("Invalid HTTP request")
    expect(log).not_to_contain_text("api routes")


def test_a_chosen_theme_beats_the_systems_and_is_remembered(page, visit):
    def is_dark():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(re.search(r"\d+", colour)[0]) < 128

    visit("jobs")
    assert is_dark()
    page.get_by_role("radio", name="Light").check()
    page.reload()
    assert not is_dark()


def test_it_says_when_the_daemon_is_out_of_reach_and_when_it_has_no_repositories(page, visit):
    visit("jobs")
    expect(heading(page)).to_have_text("Jobs")
    with page.route("**/api/**", lambda route: route.abort()):
        visit("clients")
        expect(page.get_by_role("main")).to_contain_text("The daemon is not running")
    with page.route("**/api/repos", lambda route: route.fulfill(json={"result": {"repos": []}})):
        visit("search")
        expect(page.get_by_role("main")).to_contain_text("No repositories yet")
