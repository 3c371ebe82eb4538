"""`repos add`, `remove` and `prune`. They are not operations, so that no tool can run them."""

import os
from collections.abc import Callable
from functools import partial

from symscout.cli.arguments import Options, Parser, split_command
from symscout.cli.session import Session
from symscout.operations.repositories.repositories import describe
from symscout.workspace.location import find_root

PURPOSES = {
    "add": "Register folders; by default the enclosing git work tree.",
    "remove": "Unregister repositories by name, id or path, and delete their indexes.",
    "prune": "Remove the repositories whose folders are gone.",
}


def read_change(session: Session, words: list[str]) -> tuple[Options, Callable[[], int]] | None:
    """The change that the words ask for, or None if they ask for the plain list."""
    verb, rest = split_command(words)
    if verb not in PURPOSES:
        return None
    parser = Parser(f"repos {verb}", PURPOSES[verb])
    options, _, names = parser.read(rest)
    names += [options.repo] if options.repo else []
    if verb == "prune" and names:
        parser.error(f"unexpected argument {names[0]!r}")
    if "" in names or (verb == "remove" and not names):
        parser.error("name a repository")
    return options, partial(_change, session, options, verb, names)


def _change(session: Session, options: Options, verb: str, names: list[str]) -> int:
    scope = session.scope(options)
    registered = scope.registered
    if verb == "add":
        roots = [find_root(name, session.folder) for name in names] or [session.root(options)]
        changed = list(map(registered.add, roots))
    elif verb == "remove":
        paths = {name: os.path.abspath(os.path.join(session.folder, name)) for name in names}
        is_path = {name: name in (".", "..") or os.sep in name for name in names}
        changed = [registered.find(paths[name] if is_path[name] else name) for name in names]
        for registration in changed:
            registered.remove(registration, scope.deadline)
    else:
        changed = registered.prune(scope.deadline)
    done = "registered" if verb == "add" else "removed"
    rows = [describe(scope, registration).model_dump(mode="json") for registration in changed]
    lines = [f"{done.capitalize()} {each.root}" for each in changed] or ["Nothing to remove."]
    return session.reply(options, "repos", {done: rows}, lines)
