"""A test that asks for `page` or `visit` runs once in each browser."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.server.dashboard.browsers import PROGRAMS, heading, launched, sign_in_link, watch


@pytest.fixture(scope="package", params=PROGRAMS)
def browser(request):
    with launched(request.param) as browser:
        yield browser


@pytest.fixture(scope="module")
def tab(browser):
    size = {"width": 1000, "height": 600}
    page = browser.new_page(viewport=size, reduced_motion="reduce", color_scheme="dark")
    yield page, watch(page)
    page.close()


@pytest.fixture
def page(tab):
    """An uncaught error or a breach of the content policy fails the test."""
    page, faults = tab
    yield page
    found, faults[:] = faults[:], []
    assert not found


@pytest.fixture
def visit(page, daemon):
    """Open one of the dashboard's pages, signed in."""

    def visit(name, **parameters):
        if not (page.url.startswith(daemon.url) and page.evaluate("localStorage.session")):
            page.goto(sign_in_link(daemon))
            expect(heading(page)).to_have_text("Repositories")
        page.goto(f"{daemon.url}/#/{name}?{urlencode(parameters)}")

    return visit
