"""What `impact` and `tests` say of the other registered repositories that a change reaches."""

import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pydantic import Field

from symscout.analysis.impact.reach import Reach
from symscout.analysis.impact.runners import Commands
from symscout.analysis.impact.suites import Selection
from symscout.core import hints
from symscout.core.memory import Memo
from symscout.core.relations import grouped
from symscout.core.symbols import Symbol
from symscout.multirepo.other_repositories import ContextWithOthers, OtherRepository
from symscout.operations.framework.base import Model
from symscout.operations.framework.text import Line, count_of, faint, some_of, strong
from symscout.view.context import Context
from symscout.view.walk import Walker

_MOST_NAMED = 3
_NO_DEPENDENT = "No registered repository's manifests require a package of this one."


class DependentsOption(Model):
    dependents: bool = Field(
        default=False,
        description="Go on into the registered repositories that require this one's packages.",
    )

    def include_dependents(self, context: Context, walker: Walker, subject: Symbol) -> list[str]:
        """Let a walker go on into them, if that is asked for. Otherwise give their names."""
        if not isinstance(context, ContextWithOthers) or not context.others.registered:
            if self.dependents:
                is_on = context.settings.follow_libraries
                context.warn(
                    _NO_DEPENDENT if is_on else "follow_libraries is off, so none is read."
                )
            return []
        # Imported here, since it is of no use with one repository.
        from symscout.multirepo.dependencies.dependents import Dependents

        dependents = Dependents(context, context.others, walker.graph)
        if not self.dependents:
            return [known.name for known in dependents.likely] if dependents.ships(subject) else []
        if not dependents.repositories:
            context.warn(_NO_DEPENDENT)
        walker.remote = [*walker.remote, dependents]
        return []


class ReachedRepository(Model):
    repo: str
    # How much of it is among the affected symbols and the tests, on any page.
    symbols: int
    tests: int


def repository_of(context: Context, path: str) -> OtherRepository | None:
    """None for a file of the request's own."""
    if isinstance(context, ContextWithOthers) and path not in context.index.own.files:
        return context.others.holding(path)
    return None


def reached_repositories(
    context: Context, affected: Sequence[Reach], tests: Sequence[Reach]
) -> list[ReachedRepository]:
    symbols, cases = (
        Counter(other.name for r in found if (other := repository_of(context, r.symbol.path)))
        for found in (affected, tests)
    )
    names = sorted(symbols + cases)
    return [ReachedRepository(repo=n, symbols=symbols[n], tests=cases[n]) for n in names]


def repository_lines(reached: Sequence[ReachedRepository], left_out: list[str]) -> Iterator[Line]:
    for each in reached:
        counts = [count_of(each.symbols, "symbol")] * bool(each.symbols)
        yield [strong(f"In {each.repo}: "), ", ".join([*counts, count_of(each.tests, "test")])]
    if left_out:
        names, option = some_of(left_out, _MOST_NAMED), hints.argument("dependents")
        yield [faint(f"Its package is required by {names}; {option} goes on there.")]


class CommandsInEach:
    """The commands for tests of several repositories. Those for another start by going there."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._commands = Memo[OtherRepository | None, Commands](self._commands_in)

    def running(self, tests: Iterable[Selection]) -> list[str]:
        commands = []
        for other, group in grouped(
            (repository_of(self._context, t.path), t) for t in tests
        ).items():
            if other is None:
                commands += self._commands[None].running(group)
                continue
            own = (test._replace(path=other.own_path(test.path)) for test in group)
            root = shlex.quote(str(other.registration.root))
            commands += [f"(cd {root} && {each})" for each in self._commands[other].running(own)]
        return commands

    def _commands_in(self, other: OtherRepository | None) -> Commands:
        lines = self._context.lines
        if other is None:
            return Commands(self._context.index.files, lines)
        return Commands(other.index.files, lambda path: lines(other.cite(path)))
