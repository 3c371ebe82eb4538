"""Run every check, and print what each found."""

from collections.abc import Iterator

from symscout.cli.arguments import Options
from symscout.cli.doctor import agents, installation, processes, repository
from symscout.cli.doctor.findings import (
    Check,
    CheckContext,
    Finding,
    Status,
    UncheckableError,
    note,
    problem,
)
from symscout.cli.session import Session
from symscout.operations.framework.dispatch import as_failure
from symscout.operations.framework.text import Line, Span, Style, count_of, faint

_CHECKS: dict[str, Check] = {
    "python": installation.python,
    "build": installation.build,
    "sqlite": installation.sqlite,
    "git": installation.git_program,
    "settings": installation.settings,
    "data folder": installation.data_folder,
    "libraries": installation.libraries,
    "published": installation.published,
    "models": installation.models,
    "daemon": processes.daemon,
    "service": processes.service,
    "repositories": repository.registered,
    "index": repository.index,
    "watcher": repository.watcher,
    "agents": agents.set_up,
    "hooks": agents.hooks,
}
_STYLES = {
    Status.OK: Style.ADDED,
    Status.NOTE: Style.FAINT,
    Status.WARNING: Style.NAME,
    Status.PROBLEM: Style.ERROR,
}


def run(session: Session, options: Options) -> int:
    """Check the installation, the daemon, this repository and the agents; say how to mend each."""
    # A mistake in the command itself is not a finding.
    session.root(options)
    context = CheckContext(session, options)
    found = [(name, each) for name, check in _CHECKS.items() for each in _findings(check, context)]
    is_healthy = all(each.status is not Status.PROBLEM for _, each in found)
    rows = [{"check": name, **each._asdict()} for name, each in found]
    session.reply(options, "doctor", {"healthy": is_healthy, "findings": rows}, _lines(found))
    return 0 if is_healthy else 1


def _findings(check: Check, context: CheckContext) -> Iterator[Finding]:
    """Run one check. Its failure becomes a finding, so that it cannot hide the others."""
    try:
        yield from check(context)
    except UncheckableError as reason:
        yield note(f"not checked: {reason}")
    except OSError as error:
        yield problem(str(error), "Check the permissions there.")
    except Exception as error:
        failure = as_failure(error)
        yield problem(failure.message, failure.hint)


def _lines(found: list[tuple[str, Finding]]) -> Iterator[Line]:
    first, second = max(map(len, Status)) + 2, max(map(len, _CHECKS)) + 2
    for name, (status, detail, fix) in found:
        yield [Span(_STYLES[status], status.ljust(first)), name.ljust(second), detail]
        if fix:
            yield [" " * (first + second), faint(fix) if status is Status.NOTE else f"Fix: {fix}"]
    statuses = [each.status for _, each in found]
    bad = (Status.PROBLEM, Status.WARNING)
    counts = [count_of(statuses.count(status), status) for status in bad if status in statuses]
    yield ""
    yield f"{' and '.join(counts) or 'No problems'}."
