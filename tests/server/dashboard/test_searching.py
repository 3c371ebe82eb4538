"""Searching and asking: the box, the verdict, further pages, and coming back."""

from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from tests.server.dashboard.browsers import heading, press
from tests.support import Project

pytestmark = pytest.mark.slow

MARKUP = "<img src=x>"
FILES = {
    f"crates{n}.py": "".join(f"def stack_crate_{n}_{m}():\n    return {m}\n" for m in range(5))
    for n in range(6)
} | {
    "ferry.py": (
        "def moor_ferry(rope):\n"
        f"    raise OSError('the rope has snapped {MARKUP}')\n"
        "def dock(rope):\n"
        "    return moor_ferry(rope)\n"
    )
}
TRACE = (
    "Traceback (most recent call last):\n"
    '  File "/srv/ferry.py", line 2, in moor_ferry\n'
    "OSError: the rope has snapped"
)


@pytest.fixture(scope="module")
def harbour(daemon, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("searching") / "harbour").write(FILES)
    return project, daemon.envelope("index", "--repo", project.root)["repo"]["id"]


@pytest.fixture
def repo(harbour):
    return harbour[1]


def hits(page):
    return page.locator(".hit h2 a")


def test_more_hits_leave_those_above_as_they_are(page, visit, harbour):
    project, repo = harbour
    visit("search", repo=repo, q="stack a crate")
    expect(hits(page)).to_have_count(10)
    before = hits(page).all_text_contents()
    # It would come first, and push one of the first ten onto the second page.
    project.write({"stack_crate.py": "def stack_crate():\n    '''Stack a crate.'''\n"})
    press(page, "Show more")
    expect(hits(page).nth(10)).to_be_focused()
    after = hits(page).all_text_contents()
    assert after[:10] == before
    assert len(after) == len(set(after))
    (project.root / "stack_crate.py").unlink()


def test_back_returns_to_the_same_hits_place_and_chosen_hit(page, visit, repo):
    visit("search", repo=repo, q="crate")
    press(page, "Show more")
    expect(hits(page)).to_have_count(20)
    before, chosen = hits(page).all_text_contents(), hits(page).nth(15)
    chosen.scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    chosen.click()
    expect(heading(page)).to_contain_text(before[15])

    page.evaluate("history.back()")
    expect(chosen).to_be_focused()
    assert hits(page).all_text_contents() == before
    assert page.evaluate("scrollY") == top > 1000


def test_a_pasted_stack_trace_keeps_its_lines(page, visit, repo):
    visit("search", repo=repo)
    box = page.get_by_role("searchbox")
    expect(box).to_be_focused()
    height = box.bounding_box()["height"]
    box.fill(TRACE)
    expect(hits(page).first).to_have_text("moor_ferry")
    expect(box).to_have_value(TRACE)
    assert box.bounding_box()["height"] > 2 * height
    assert parse_qs(page.evaluate("location.hash").partition("?")[2])["q"] == [TRACE]
    page.locator(".score").first.click()
    expect(page.get_by_role("table")).to_contain_text("in_trace")

    box.press("Enter")
    box.press("Shift+Enter")
    box.press("/")
    expect(box).to_have_value(f"{TRACE}\n/")


def test_a_search_says_how_sure_it_is(page, visit, repo):
    for query, words in (
        ("moor_ferry", "Strong matchThe answer is very likely among the first three hits."),
        ("snapped", "Likely matchThere is code on this subject, but no hit stands out."),
        ("ferry zeppelin hangar", "Weak matchNothing here mentions “zeppelin” or “hangar”."),
    ):
        visit("search", repo=repo, q=query)
        expect(page.locator(".verdict")).to_contain_text(words)


def test_a_question_is_answered_with_cited_source_at_an_address_of_its_own(page, visit, repo):
    visit("ask", repo=repo)
    page.get_by_role("searchbox").fill("who calls moor_ferry")
    press(page, "Ask")
    expect(page.locator(".verdict")).to_have_text(
        "Strong matchThis very likely answers the question."
    )
    page.reload()
    caller = page.locator(".panel", has_text="Callers").locator(".quotation")
    expect(caller.locator(".path")).to_have_text("ferry.py:4")
    expect(caller.locator(".keyword")).to_have_text("return")
    caller.get_by_role("link", name="dock").click()
    expect(page.locator(".marked")).to_have_text("return moor_ferry(rope)")

    visit("ask", repo=repo, q="moor_ferry")
    expect(page.locator(".quotation").first).to_contain_text(MARKUP)
    assert page.locator("main img").count() == 0
    visit("ask", repo=repo, q="who calls zeppelin")
    expect(page.locator(".verdict")).to_have_text("Weak matchNothing was found.")
