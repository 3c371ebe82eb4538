"""Checks of this repository's index, and of the list of repositories."""

from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from symscout.cli.doctor.findings import (
    CheckContext,
    Finding,
    UncheckableError,
    note,
    ok,
    problem,
    warning,
)
from symscout.core.errors import DamagedIndexError
from symscout.indexer.watcher import Watcher
from symscout.operations.framework.text import count_of, some_of
from symscout.storage.store import Store
from symscout.workspace.location import index_folder

_MOST_NAMED = 3


def index(context: CheckContext) -> Iterator[Finding]:
    root = _root(context)
    store, job = Store(index_folder(root, context.settings)), _last_job(context, root)
    if job.get("state") == "running":
        yield note(
            f"{root} is being indexed: {job['files_done']:,} of {job['files_total']:,} files"
        )
        return
    try:
        store.verify()
    except DamagedIndexError as damage:
        yield problem(f"the index of {root} is unusable: {damage}", "Run `symscout index --full`.")
        return
    if (totals := store.totals()) is None and job.get("state") == "failed":
        yield problem(f"{root} could not be indexed: {job['error']}", "Then run `symscout index`.")
    elif totals is None:
        report = note if context.settings.auto_index else problem
        yield report(f"{root} is not indexed yet", "Run `symscout index`.")
    elif not totals.files:
        fix = "Check the ignore rules and the patterns; `symscout stats` lists what is skipped."
        yield warning(f"no file of {root} is indexed", fix)
    else:
        size = f"{count_of(totals.files, 'file')}, {count_of(totals.symbols, 'symbol')}"
        updated = f"{datetime.fromtimestamp(totals.updated_at, UTC):%Y-%m-%d %H:%M} UTC"
        yield ok(f"{root}: {size}, {store.size_in_bytes() / 1e6:,.1f} MB, updated {updated}")


def _last_job(context: CheckContext, root: Path) -> dict[str, Any]:
    with suppress(OSError):
        jobs = context.ask_daemon("/api/jobs")["jobs"] if context.daemon else []
        ours = (job for job in jobs if job["path"] == str(root))
        return max(ours, key=lambda job: job["started_at"], default={})
    return {}


def watcher(context: CheckContext) -> Iterator[Finding]:
    if context.settings.watch_mode == "poll":
        yield note("watch_mode is poll, so every file is checked before each answer")
        return
    with closing(Watcher(_root(context))) as trial:
        trial.changes()
    if trial.is_failure_mendable:
        limits = "Raise fs.inotify.max_user_watches and max_user_instances with `sysctl`, or have"
        fix = f"{limits} git ignore large folders."
        yield warning(f"answers are slower, for changes cannot be watched: {trial.failure}", fix)
    elif trial.failure:
        yield note(f"every file is checked before each answer, because {trial.failure}")
    else:
        yield ok("the operating system reports changes")


def registered(context: CheckContext) -> Iterator[Finding]:
    listed = context.settings.repo_roots
    known = context.session.scope(context.options).registered.all()
    yield ok(f"{len(known)} registered")
    gone = [each.root for each in known if not each.root.is_dir()]
    for roots, fix in (
        ([str(root) for root in gone if root not in listed], "Run `symscout repos prune`."),
        ([str(root) for root in gone if root in listed], "Correct the `repo_roots` setting."),
    ):
        if roots:
            yield warning(f"gone: {some_of(roots, _MOST_NAMED)}", fix)


def _root(context: CheckContext) -> Path:
    if context.settings and context.root:
        return context.root
    raise UncheckableError("run it in a project, or name one with --repo")
