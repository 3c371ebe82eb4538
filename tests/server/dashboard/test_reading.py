"""Reading a symbol or a file: long source, uses, libraries, and a narrow window."""

import pytest
from playwright.sync_api import expect

from tests.multirepo.libraries.installing import install
from tests.server.dashboard.browsers import heading
from tests.support import Project

pytestmark = pytest.mark.slow

LONG = 2600
FILES = {
    "pyproject.toml": '[project]\nname = "farm"\ndependencies = ["ploughs", "almanac"]\n',
    "field.py": (
        "from almanac import season\n"
        "from ploughs import Plough, sharpen\n"
        "class Tractor(Plough): ...\n"
        "def till():\n"
        "    return sharpen(season())\n"
        "ACRES = 40\n"
        "def survey():\n"
        "    return ACRES\n"
        "print(ACRES)\n"
    ),
    "year.py": (
        "def rest(): ...\n"
        + "".join(f"def chore{n}(): ...\n" for n in range(7))
        + "def work():\n"
        + "".join(f"    chore{n % 7}()\n" for n in range(60))
        + "    rest()\n"
    ),
    "diary.py": "def diary():\n"
    + "".join(f"    day = {n}\n" for n in range(2, LONG - 100))
    + "    eclipse = 1\n"
    + "".join(f"    day = {n}\n" for n in range(LONG - 99, LONG + 1)),
}
PLOUGHS = "class Plough: ...\ndef hone(): ...\ndef sharpen(when):\n    return hone()\n"
ALMANAC = {
    "pyproject.toml": '[project]\nname = "almanac"\n',
    "almanac/__init__.py": "def season(): ...\n",
}


@pytest.fixture(scope="module")
def repo(daemon, tmp_path_factory):
    """It has one dependency installed, and the other is a registered repository."""
    folder = tmp_path_factory.mktemp("reading")
    farm = install(Project(folder / "farm").write(FILES), "ploughs", "1.2", {"ploughs.py": PLOUGHS})
    roots = Project(folder / "almanac").write(ALMANAC).root, farm.root
    ids = [daemon.envelope("index", "--repo", root)["repo"]["id"] for root in roots]
    yield ids[-1]
    for each in ids:
        daemon.request("DELETE", f"/api/repos/{each}")


@pytest.fixture
def resize(page):
    size = page.viewport_size
    yield lambda width: page.set_viewport_size({"width": width, "height": size["height"]})
    page.set_viewport_size(size)


def expect_mark(page, text):
    mark = page.locator(".source .marked")
    expect(mark).to_have_text(text)
    expect(mark).to_be_in_viewport()


def test_a_callers_link_scrolls_to_the_call(page, visit, repo):
    visit("symbol", repo=repo, id="year.py::rest")
    page.get_by_role("list", name="callers").get_by_role("link", name="work").click()
    expect_mark(page, "rest()")


def test_a_match_past_line_2000_is_shown_and_so_is_every_other_line(page, visit, repo):
    visit("search", repo=repo, q="eclipse")
    page.locator(".hit").get_by_role("link", name="diary").click()
    expect_mark(page, "eclipse = 1")
    lines = page.locator(".source .line")
    expect(lines.last).to_have_attribute("data-number", str(LONG))
    page.get_by_role("link", name="Earlier lines").click()
    expect(lines.first).to_have_text("def diary():")
    page.get_by_role("link", name="Later lines").click()
    expect(lines.first).to_have_attribute("data-number", "2001")


def test_used_by_leads_to_each_use(page, visit, repo):
    visit("symbol", repo=repo, id="field.py::ACRES")
    page.get_by_role("link", name="2 symbols").click()
    expect(page.locator(".uses code")).to_have_text(["return ACRES", "print(ACRES)"])
    page.get_by_role("link", name="top level").click()
    expect(heading(page)).to_have_text("field.py")
    expect_mark(page, "print(ACRES)")


def test_a_file_opens_at_a_line_with_its_outline(page, visit, repo):
    visit("file", repo=repo, path="year.py", line=70)
    expect_mark(page, "rest()")
    outline = page.get_by_role("list", name="Outline")
    expect(outline.locator("[aria-current] code")).to_have_text("work")
    outline.get_by_role("link", name="chore3").click()
    expect(heading(page)).to_contain_text("chore3")

    visit("file", repo=repo, path="year.py", line=71)
    expect(page.get_by_role("alert")).to_contain_text("has no line 71")
    visit("file", repo=repo, path="yaer.py")
    page.get_by_role("alert").get_by_role("link", name="year.py").click()
    expect(heading(page)).to_have_text("year.py")


def test_callees_and_bases_lead_into_libraries_and_other_repositories(page, visit, repo):
    callees, tags = page.get_by_role("list", name="callees"), page.locator("header.page .tag")
    visit("symbol", repo=repo, id="field.py::till")
    callees.get_by_role("link").filter(has_text="library ploughs 1.2").click()
    expect(tags).to_have_text(["farm", "library ploughs 1.2"])
    expect(page.get_by_role("list", name="callers").locator("strong")).to_have_text(["till"])
    callees.get_by_role("link", name="hone").click()
    page.get_by_role("link", name="ploughs.py:2").first.click()
    expect_mark(page, "def hone(): ...")

    visit("symbol", repo=repo, id="field.py::till")
    callees.get_by_role("link").filter(has_text="repository almanac").click()
    expect(heading(page)).to_contain_text("season")
    expect(tags).to_have_text(["almanac"])

    visit("symbol", repo=repo, id="field.py::Tractor")
    bases = page.get_by_role("list", name="Bases")
    expect(bases).to_contain_text("library ploughs 1.2")
    bases.get_by_role("link", name="Plough").click()
    expect(page.get_by_role("list", name="Subtypes")).to_have_text("Tractor")


def test_a_narrow_window_hides_no_tab_no_call_and_nothing_of_a_table(page, visit, repo, resize):
    resize(380)
    for name, parameters, parts in (
        ("symbol", {"id": "year.py::work"}, ".node, nav a"),
        ("repositories", {}, "td"),
        ("search", {"q": "survey"}, ".reasons td"),
    ):
        visit(name, repo=repo, **parameters)
        if name == "search":
            page.locator(".score").first.click()
        expect(page.locator(f"main .scrolls :is({parts})").first).to_be_visible()
        edges = page.locator(parts).evaluate_all(
            "all => all.map(e => e.getBoundingClientRect().right)"
        )
        assert max(edges) <= 380, name


def test_what_must_still_scroll_shades_the_side_that_has_more(tab, visit, repo, resize):
    page, faults = tab
    resize(320)
    visit("file", repo=repo, path="pyproject.toml")
    source = page.locator(".source")

    def is_shaded_on_the_right():
        """The strips are in the padding above the first line, so they hold no text."""
        box = source.bounding_box()
        strip = {"y": int(box["y"]) + 3, "width": 4, "height": 2}
        middle, right = (
            page.screenshot(clip=strip | {"x": int(x)})
            for x in (box["x"] + box["width"] / 2, box["x"] + box["width"] - 6)
        )
        return middle != right

    assert is_shaded_on_the_right()
    source.evaluate("source => source.scrollLeft = source.scrollWidth")
    assert not is_shaded_on_the_right()
    # In Firefox, a screenshot adds a style to the page, which the content policy refuses.
    faults[:] = [fault for fault in faults if "blocked an inline style" not in fault]
