"""What a framework's folder declares."""

from dataclasses import dataclass

from symscout.core.edges import Reason


@dataclass(frozen=True)
class RouteQuery:
    """The framework's `routes.scm`, which finds routers and their entries."""

    # Names the query in `shared/` that is run beside it.
    language: str
    # A regular expression. The query is run only on files in which it is found.
    # One that starts with plain text is sought ten times as fast.
    clue: str
    # Whether "/" under "/users" is "/users/", and not "/users".
    keeps_slash: bool = False


@dataclass(frozen=True)
class ReferenceQuery:
    """A query that adds to a language's own, for references that only the framework makes."""

    grammars: tuple[str, ...]
    # As for routes.
    clue: str
    # Given to every edge that rests on one of its patterns.
    reason: Reason
    file: str = "references.scm"


@dataclass(frozen=True)
class Framework:
    name: str
    routes: RouteQuery | None = None
    references: tuple[ReferenceQuery, ...] = ()

    @property
    def folder(self) -> str:
        return "".join(filter(str.isalnum, self.name))
