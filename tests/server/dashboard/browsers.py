"""Headless Chromium and Firefox, as the machine has them, and the steps that many tests take."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import Error, expect, sync_playwright

PROGRAMS = {
    "chromium": (
        "chromium-headless-shell",
        "chromium",
        "google-chrome",
        "chromium-browser",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ),
    "firefox": ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"),
}
_TIMEOUT_MS = 30_000
# Whatever a browser would fetch for itself, it can reach only this machine. Playwright also turns
# off their updates and telemetry.
_OPTIONS = {
    "chromium": {
        "args": [
            "--disable-gpu",
            "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--no-proxy-server",
        ]
    },
    "firefox": {
        # This channel speaks WebDriver BiDi to a stock Firefox. The default needs a patched one.
        "channel": "moz-firefox",
        "firefox_user_prefs": {
            "network.dns.disabled": True,
            "network.proxy.type": 0,
            "network.trr.mode": 5,
            "network.captive-portal-service.enabled": False,
            "dom.push.connection.enabled": False,
            # Over BiDi these cannot be emulated, so they are set as the `tab` fixture asks.
            "ui.prefersReducedMotion": 1,
            "ui.systemUsesDarkTheme": 1,
        },
    },
}


@contextmanager
def launched(name):
    """While it is open, Playwright's event loop runs in this thread, and no other can."""
    give_up = pytest.fail if os.environ.get("CI_BROWSER") == "1" else pytest.skip
    if not (program := next(filter(None, map(shutil.which, PROGRAMS[name])), None)):
        give_up(f"The dashboard's tests in {name} need one of {', '.join(PROGRAMS[name])}.")
    expect.set_options(timeout=_TIMEOUT_MS)
    with sync_playwright() as playwright:
        try:
            browser = playwright[name].launch(executable_path=program, **_OPTIONS[name])
        except Error as error:
            give_up(f"The dashboard's tests need {program}, which does not start: {error}")
        yield browser
        browser.close()


def watch(page):
    """A list that gains each uncaught error, and each breach of the content policy."""
    faults = []

    def note(message):
        # The browser also reports every refusal by the daemon, which the page handles.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", note)
    return faults


def sign_in_link(daemon):
    return daemon.inline("dashboard", "--no-browser").stdout.strip()


def heading(page):
    return page.get_by_role("heading", level=1)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def rows_of(page, project):
    return page.get_by_role("row").filter(has_text=str(project.root))


def fact(page, name):
    return page.locator(f"dt:text-is('{name}') + dd")
