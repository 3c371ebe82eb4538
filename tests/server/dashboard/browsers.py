"""Headless Chromium, as the machine has it."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import Error, expect, sync_playwright

_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_NAMES += ("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",)
_TIMEOUT_MS = 30_000
# Whatever the browser would fetch for itself, it can reach only this machine.
_FLAGS = [
    "--disable-gpu",
    "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]


@contextmanager
def chromium():
    """While it is open, Playwright's event loop runs in this thread, and no other can."""
    give_up = pytest.fail if os.environ.get("CI_BROWSER") == "1" else pytest.skip
    if not (program := next(filter(None, map(shutil.which, _NAMES)), None)):
        give_up(f"The dashboard's tests need one of {', '.join(_NAMES)} on PATH.")
    expect.set_options(timeout=_TIMEOUT_MS)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=program, args=_FLAGS)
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
