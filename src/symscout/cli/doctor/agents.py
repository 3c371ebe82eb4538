"""Checks of the coding agents' set-up, and of how their hooks have fared."""

import time
from collections import Counter
from collections.abc import Iterator
from statistics import median

from symscout.agents.clients import CLIENTS
from symscout.agents.entries import Transport
from symscout.agents.installed import Installation, find_installations, find_misplaced
from symscout.agents.instructions import Misplaced
from symscout.agents.places import Places, Scope
from symscout.cli.doctor.findings import CheckContext, Finding, note, ok, problem, warning
from symscout.client import hook_log
from symscout.client.hook_log import Verdict
from symscout.client.record import LOG, daemon_file
from symscout.operations.framework.text import count_of

_DAYS = 7
# A few hooks time out during a first index or a start of the daemon, which is no fault.
_TRANSIENT = {Verdict.STARTING, Verdict.INDEXING, Verdict.LATE}
_TOLERATED_COUNT, _TOLERATED_SHARE = 3, 0.1
_AGAIN = "Run `symscout install-agent --target claude --hooks` again."
_CAUSES = {
    Verdict.STARTING: ("the daemon had to start", "`symscout install` starts it at login."),
    Verdict.INDEXING: (
        "the repository was being indexed or opened",
        "Run `symscout index` beforehand; a higher warm_ttl_seconds keeps it open.",
    ),
    Verdict.LATE: (
        "the daemon did not answer in time",
        "The machine was busy, or the repository is large: exclude_patterns can trim it.",
    ),
    Verdict.NO_DAEMON: (
        "there was no daemon, and too little time to do without",
        "Leave the `daemon` setting on, and give the hook no --no-start or --no-daemon.",
    ),
    Verdict.BAD_INPUT: ("the input was no JSON object, or over 3 MB", _AGAIN),
    Verdict.UNKNOWN_EVENT: ("the event was unknown", _AGAIN),
    Verdict.BAD_SETTINGS: ("the settings had a mistake", "`symscout doctor` there names it."),
    Verdict.NO_REPOSITORY: (
        "the folder could not be indexed",
        "Start the agent in a project; `symscout index` there names any trouble.",
    ),
    Verdict.ERROR: ("symscout failed", "This is a bug; see {log}."),
}


def set_up(context: CheckContext) -> Iterator[Finding]:
    places = Places(context.session.root(context.options), context.session.environment)
    home = context.settings.home
    if not (found := find_installations(places, home)):
        yield note("none is set up", "`symscout install-agent` sets up those that it finds.")
    yield from dict.fromkeys(_judged(each, places, context) for each in found)
    moved = (_moved(*each, places) for each in find_misplaced(places, home))
    # A block that clients share is one finding, and the command for any of them moves it.
    yield from {finding.detail: finding for finding in moved}.values()


def _moved(scope: Scope, block: Misplaced, places: Places) -> Finding:
    file = places.shown(scope, block.file)
    fix = f"Run `symscout install-agent --target {block.client} --scope {scope}`."
    if not block.hides:
        return note(f"{CLIENTS[block.client].title}: its instructions should leave {file}", fix)
    hidden = dict.fromkeys(places.shown(scope, each.file) for each in block.hides)
    clients = dict.fromkeys(CLIENTS[each.client].title for each in block.hides)
    detail = f"symscout's instructions in {file} hide yours in {', '.join(hidden)}"
    return problem(f"{detail} from {' and '.join(clients)}", fix)


def _judged(found: Installation, places: Places, context: CheckContext) -> Finding:
    client, file = CLIENTS[found.client], places.shown(found.scope, found.file)
    flags = f"--target {client.name} --scope {found.scope}"
    install = f"Run `symscout install-agent {flags}{' --hooks' * found.has_hooks}`."
    if found.problem:
        return warning(f"{file}: {found.problem}", "Mend the file.")
    if found.transport is None:
        detail = f"{client.title}: no server entry, only what is in {file}"
        return (
            ok(f"{client.title}: guidance, in {file}") if client.recipe else note(detail, install)
        )
    detail = f"{client.title}: {found.transport}{' and hooks' * found.has_hooks}, in {file}"
    if found.transport is Transport.STDIO and not places.may_run(found.program or ""):
        return problem(f"{detail}; its program, {found.program}, is not found", install)
    if withheld := [name for name in found.withheld if places.environment.get(name)]:
        return warning(f"{detail}; its `env_vars` lacks {', '.join(withheld)}", install)
    if found.port and not context.daemon:
        return warning(f"{detail}; no daemon is running", "Run `symscout start`.")
    if found.port and context.daemon and found.port != context.daemon.port:
        detail += f"; it calls port {found.port}, not {context.daemon.port}"
        return problem(detail, f"Run `symscout migrate {flags}`.")
    return ok(detail)


def hooks(context: CheckContext) -> Iterator[Finding]:
    if not (runs := hook_log.runs_since(time.time() - _DAYS * 86_400)):
        yield note(f"none has run in {_DAYS} days")
        return
    counts = Counter(run.verdict for run in runs)
    answered, quiet = counts.pop(Verdict.ANSWERED, 0), counts.pop(Verdict.QUIET, 0)
    yield ok(
        f"of the last {count_of(len(runs), 'run')}, {answered:,} gave context, {quiet:,} had none "
        f"and {counts.total():,} gave up; median {median(run.milliseconds for run in runs):.0f} ms"
    )
    for verdict, count in counts.most_common():
        cause, fix = _CAUSES[verdict]
        detail = f"{count:,} gave up: {cause} ({verdict})"
        if verdict in _TRANSIENT and count <= max(_TOLERATED_COUNT, _TOLERATED_SHARE * len(runs)):
            yield note(detail)
        else:
            yield warning(detail, fix.format(log=daemon_file(LOG)))
