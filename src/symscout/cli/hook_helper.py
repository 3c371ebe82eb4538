"""What a hook leaves running when no daemon answers: it starts one, or does without.

It reads the hook's request, writes one line for the hook if that is still waiting, and goes on
until the repository's index is made or under way.
"""

import json
import os
import sys
from contextlib import closing, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from symscout.client import launch
from symscout.client.hook import ask
from symscout.client.hook_log import Verdict
from symscout.client.record import daemon_file
from symscout.core.errors import SymscoutError
from symscout.core.preferences import Preferences
from symscout.system.privacy import make_private


def main(words: list[str]) -> None:
    request = json.loads(sys.stdin.buffer.read())
    try:
        preferences = Preferences({"daemon": False} if "--no-daemon" in words else {})
        wants_daemon = preferences.settings(None).daemon
    except SymscoutError:
        _tell(Verdict.BAD_SETTINGS)
        return
    make_private(Path(daemon_file()))
    if wants_daemon:
        _tell(Verdict.STARTING)
    try:
        # Hooks come in bursts, and must not pile up processes behind a long index.
        with FileLock(daemon_file("hook.lock"), timeout=0):
            if wants_daemon:
                ask(launch.ensure_running(), *request)
            else:
                _answer_here(preferences, *request)
    except Timeout:
        _tell(Verdict.NO_DAEMON)


def _answer_here(
    preferences: Preferences, event: str, folder: str, repo: str | None, text: str
) -> None:
    from symscout.agents.hooks.answer import answer
    from symscout.multirepo.request_scope import RequestScope
    from symscout.workspace.repository_cache import RepositoryCache

    with closing(RepositoryCache(watch=False)) as repository_cache:
        _tell(*answer(RequestScope(repository_cache, preferences), event, folder, repo, text))


def _tell(verdict: Verdict, context: str = "") -> None:
    with suppress(OSError):
        os.write(1, json.dumps([verdict, context]).encode() + b"\n")


if __name__ == "__main__":
    main(sys.argv[1:])
