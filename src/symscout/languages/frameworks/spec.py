"""What a framework's folder declares."""

from dataclasses import dataclass
from typing import NamedTuple

from symscout.core.edges import Reason
from symscout.languages.frameworks.client_spec import HttpClient


class ResourceAction(NamedTuple):
    name: str
    methods: tuple[str, ...]
    # Whether it is about one member of the collection.
    is_member: bool = False
    # What its path ends in.
    suffix: str = ""


@dataclass(frozen=True)
class ResourceStyle:
    """How a REST resource expands into routes."""

    actions: tuple[ResourceAction, ...]
    # How a parameter is written in a path. `%s` is its name.
    parameter: str
    # The name of a member's parameter. If empty, it is the singular of the resource's name.
    key: str = ""


@dataclass(frozen=True)
class ControllerStyle:
    """How the paths of a class and of its methods make routes."""

    # How the names of the files that make a folder a project end.
    project_files: tuple[str, ...] = ()
    # Whether a subclass serves what it inherits only if it is marked as a controller.
    needs_mark: bool = False
    # Whether a class without a path serves only where it is mounted.
    needs_mount: bool = False
    # Whether a method is served by the project's patterns if neither it nor its class has a path.
    has_patterns: bool = False
    # A method's path that starts with one of these does not follow its class's.
    absolute: tuple[str, ...] = ()
    # The values that tokens have unless the code gives others.
    tokens: tuple[tuple[str, str], ...] = ()
    # What the tokens `controller` and `action` leave off the ends of the names that they stand for.
    suffixes: tuple[str, str] = ("", "")


@dataclass(frozen=True)
class RouteQuery:
    """The framework's `routes.scm`, which finds routers and their entries."""

    # Names the query in `shared/` that is run beside it.
    language: str
    # A regular expression for RE2. The query is run only on files in which it is found.
    clue: str
    # Whether "/" under "/users" is "/users/", and not "/users".
    keeps_slash: bool = False
    # Further languages, each with a query of its own in `routes.<language>.scm`.
    other_languages: tuple[str, ...] = ()
    # The prefixes of files that nothing is known to mount, each after how the file's path ends.
    file_prefixes: tuple[tuple[str, str], ...] = ()
    resources: ResourceStyle | None = None
    controllers: ControllerStyle = ControllerStyle()


@dataclass(frozen=True)
class ReferenceQuery:
    """A query that adds to a language's own, for references that only the framework makes."""

    grammars: tuple[str, ...]
    # As for routes.
    clue: str
    # Given to every edge that rests on one of its patterns.
    reason: Reason
    file: str = "references.scm"
    # If every match holds the clue: how many nodes above it a match may start. Only those parts
    # of the tree are then searched.
    height: int | None = None


@dataclass(frozen=True)
class Framework:
    name: str
    routes: RouteQuery | None = None
    references: tuple[ReferenceQuery, ...] = ()
    client: HttpClient | None = None

    @property
    def folder(self) -> str:
        return "".join(filter(str.isalnum, self.name))
