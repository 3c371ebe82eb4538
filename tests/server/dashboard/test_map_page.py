"""The map in a real browser."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.server.daemons import blocked
from tests.server.dashboard.browsers import heading
from tests.server.dashboard.maps import cafe, registered
from tests.support import Project

pytestmark = pytest.mark.slow

BOXES = """selector => [...document.querySelectorAll(selector)].map(
    (each) => ({ name: each.ariaLabel, ...each.getBoundingClientRect().toJSON() }))"""
# The points of the drawn links that lie inside a node.
CROSSINGS = """() => {
    const origin = document.querySelector(".field").getBoundingClientRect();
    const parts = [...document.querySelectorAll(".place > *")];
    const boxes = parts.map((each) => each.getBoundingClientRect());
    return [...document.querySelectorAll(".field .line")].flatMap((line) =>
        Array.from({ length: 30 }, (_, i) => line.getPointAtLength(line.getTotalLength() * i / 29))
            .map(({ x, y }) => [x + origin.x, y + origin.y])
            .filter(([x, y]) => boxes.some(
                (b) => b.left + 1 < x && x < b.right - 1 && b.top + 1 < y && y < b.bottom - 1)));
}"""


@pytest.fixture(scope="module")
def application(daemon, tmp_path_factory):
    return registered(daemon, cafe(tmp_path_factory.mktemp("map") / "cafe"))


@pytest.fixture(scope="module")
def tangle(daemon, tmp_path_factory):
    """Forty modules with long names, which use one another in every direction, and no history."""
    names = [f"{'very_long_' * (number % 5)}module{number}" for number in range(40)]
    files = {
        f"{name}.py": "".join(f"import {names[number * step % 40]}\n" for step in (3, 7, 11))
        + "x = 1\n" * (number**2 // 4)
        for number, name in enumerate(names)
    }
    files["<img src=x>.py"] = "x = 1\n" * 900
    return registered(daemon, Project(tmp_path_factory.mktemp("map") / "tangle").write(files))


def node(page, name):
    return page.locator(f".place[aria-label^='{name},']")


def boxes(page, selector=".place"):
    expect(page.locator(".field .place").first).to_be_visible()
    return page.evaluate(BOXES, selector)


def test_tiles_are_sized_by_lines_tinted_by_commits_and_above_what_they_use(
    page, visit, application
):
    visit("map", repo=application)
    expect(heading(page)).to_contain_text("src/cafe")
    main, basket, store = (
        node(page, name).locator(".tile").bounding_box()
        for name in ("main.py", "orders/basket.py", "store/")
    )
    assert (basket["width"] / main["width"]) ** 2 == pytest.approx(10 / 5, rel=0.05)
    assert main["y"] < store["y"]
    assert basket["y"] < store["y"]
    expect(page.locator(".key")).to_contain_text("Commits to a file in 1 year")
    tint = page.locator(".key .step").filter(has_text="3").locator("i").get_attribute("data-tint")
    expect(node(page, "orders/basket.py").locator("rect")).to_have_attribute("data-tint", tint)
    expect(node(page, "main.py").locator("rect")).not_to_have_attribute("data-tint", tint)


def test_it_leads_down_to_a_symbol_and_back(page, visit, application):
    visit("repository", repo=application)
    page.get_by_role("main").get_by_role("link", name="Map", exact=True).click()
    node(page, "store/").click()
    expect(heading(page)).to_contain_text("store")
    # This is outside the folder in view.
    node(page, "src/cafe/orders/").first.click()
    node(page, "basket.py").click()
    expect(page.locator(".key")).to_contain_text("a cell is a symbol")
    node(page, "Basket.cost").click()
    expect(page.get_by_role("region", name="Source")).to_contain_text("def cost")
    page.evaluate("history.back()")
    expect(node(page, "Basket.cost")).to_be_focused()
    heading(page).get_by_role("link").first.click()
    expect(page.locator(".footnote")).to_contain_text("1 of tests and examples")
    page.get_by_role("radio", name="With tests").click()
    expect(node(page, "tests/test_basket.py")).to_be_visible()
    expect(page.get_by_role("radio", name="With tests")).to_be_focused()


def test_the_keyboard_moves_between_tiles_and_each_tells_its_counts(page, visit, application):
    visit("map", repo=application, path="src/cafe/store")
    node(page, "prices.py").focus()
    expect(page.locator(".readout")).to_contain_text("2 lines")
    expect(node(page, "src/cafe/main.py")).to_contain_text("uses it 3×")
    expect(node(page, "prices.py")).to_have_attribute(
        "aria-description", "Used by src/cafe/main.py 3 times; src/cafe/orders/ 3 times."
    )
    page.keyboard.press("ArrowUp")
    expect(node(page, "prices.py")).to_contain_text("used 3×")
    page.keyboard.press("Enter")
    expect(heading(page)).not_to_contain_text("store")


@pytest.mark.parametrize("width", [380, 1280])
def test_nothing_overlaps_and_the_layout_is_the_same_each_time(page, visit, tangle, width):
    visit("map", repo=tangle)
    expect(node(page, "<img src=x>.py")).to_be_visible()
    page.set_viewport_size({"width": width, "height": 600})
    page.evaluate(
        "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }"
    )
    drawn, (field,) = boxes(page), boxes(page, ".field")
    for a, b in combinations(drawn, 2):
        is_beside = a["right"] <= b["left"] or b["right"] <= a["left"]
        assert is_beside or a["bottom"] <= b["top"] or b["bottom"] <= a["top"], (a, b)
    assert all(field["left"] <= box["left"] and box["right"] <= field["right"] for box in drawn)
    assert page.evaluate(CROSSINGS) == []
    page.reload()
    assert boxes(page) == drawn


def test_what_is_not_drawn_is_counted_and_can_be_reached(page, visit, tangle):
    visit("map", repo=tangle)
    expect(page.locator(".key")).to_contain_text("Not known")
    resting = page.locator(".resting .wire").count()
    expect(page.locator(".readout")).to_contain_text(f"{resting} of ")
    page.get_by_role("checkbox", name="Show only these").check()
    closing = page.locator(".own .wire.cycle").count()
    assert closing > page.locator(".resting .wire.cycle").count()
    expect(page.locator(".key")).to_contain_text(f"{closing} close a cycle")
    node(page, "13 more").click()
    expect(page.locator("table a:focus")).to_contain_text("module")
    expect(page.locator("table a")).to_have_count(41)


def test_it_waits_for_an_index_and_follows_edits(page, visit, daemon, project):
    repo = registered(daemon, project)
    visit("map", repo=repo)
    expect(page.get_by_role("main")).to_contain_text("Nothing to draw")
    visit("jobs")
    with blocked(daemon, project.root):
        daemon.request("POST", f"/api/repos/{repo}/reindex")
        visit("map", repo=repo)
        expect(page.get_by_role("progressbar", name="Indexing")).to_be_visible()
        expect(page.get_by_role("main")).to_contain_text("The map follows")
    expect(node(page, "new")).to_be_visible()
    registered(daemon, project.write({"other.py": "x = 1\n"}))
    expect(node(page, "other.py")).to_be_visible()


def test_a_wrong_address_offers_a_way_on(page, visit, application):
    visit("map", repo=application, path="gone")
    expect(page.get_by_role("alert")).to_contain_text("No indexed file or folder is named gone")
    page.get_by_role("link", name="Show the whole map").click()
    expect(node(page, "store/")).to_be_visible()
    visit("map", repo="nowhere")
    expect(page.get_by_role("main")).to_contain_text("No such repository")
    visit("map")
    expect(page.get_by_role("main")).to_contain_text("Which repository?")
