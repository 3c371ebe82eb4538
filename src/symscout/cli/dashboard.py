"""`symscout dashboard`: open the dashboard in a browser, signed in."""

import html
import os
import tempfile
import webbrowser
from pathlib import Path
from urllib.parse import urlencode

from symscout.cli import daemon
from symscout.cli.arguments import Options, Parser
from symscout.cli.session import Session
from symscout.client.record import Record, daemon_file
from symscout.core.errors import SymscoutError
from symscout.server.claim import LOOPBACK
from symscout.system.desktop import has_screen
from symscout.system.privacy import restrict_file
from symscout.workspace.location import check_root

DESCRIPTION = "Open the dashboard in a browser, starting the daemon if need be."
_SIGN_IN_PAGE = "sign-in.html"


def run(session: Session, words: list[str]) -> int:
    parser = Parser("dashboard", DESCRIPTION)
    parser.add_argument("--no-browser", action="store_true", help="Only print the address.")
    options, flags = parser.read_flags(words)
    if "daemon" in options.settings:
        parser.error("the dashboard is served by the daemon, so it cannot take --no-daemon")
    root = session.project(options) if options.repo is None else session.root(options)
    if root:
        check_root(root, session.preferences(options).settings(None))

    record = daemon.started(session, options, on_demand=True)
    landing = _prepare(session, options, record, root) if root else {}
    grant = daemon.ask(record, options, "POST", "/api/dashboard/code")
    home = f"http://{LOOPBACK}:{record.port}/"
    url = f"{home}#/sign-in?{urlencode({'code': grant['code'], **landing})}"
    opened = not flags["no_browser"] and has_screen(session.environment) and _open(url)
    if not options.json:
        terms = f"within {grant['seconds']} seconds. It works once."
        # A browser in a sandbox, or on another machine, cannot read the page.
        advice = (
            f"If it does not load, paste this {terms}\n{url}" if opened else f"Open this {terms}"
        )
        print(advice, file=session.output.err)
    result = {"url": url, "expires_in_seconds": grant["seconds"], "opened": opened}
    return session.reply(options, "dashboard", result, [f"Opened {home}" if opened else url])


def _prepare(session: Session, options: Options, record: Record, root: Path) -> dict[str, str]:
    """Register a repository and start indexing it. Returns the parameters that lead to its page."""
    landing = {}
    try:
        landing["repo"] = session.scope(options).registered.add(root).id
        if session.preferences(options).settings(root).auto_index:
            daemon.ask(record, options, "POST", f"/api/repos/{landing['repo']}/reindex")
    except SymscoutError as error:
        # The other repositories are still worth showing.
        session.output.warnings([f"{root} is not being indexed. {error}"])
    return landing


def _open(url: str) -> bool:
    """Open the URL through a private redirect page, since every user can read a command line."""
    page = Path(daemon_file(_SIGN_IN_PAGE))
    redirect = f'<meta http-equiv="refresh" content="0; url={html.escape(url)}">'
    try:
        descriptor, draft = tempfile.mkstemp(dir=page.parent)
        with open(descriptor, "w", encoding="utf-8") as file:
            restrict_file(draft)
            file.write(f"<!doctype html>\n<title>symscout</title>\n{redirect}\n")
        os.replace(draft, page)
    except OSError:
        return False
    return webbrowser.open(page.as_uri())
