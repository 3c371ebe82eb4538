"""The pieces of routing that one file holds. `analysis/routing` joins them into routes."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from symscout.core.occurrences import Position


class RouteKind(StrEnum):
    ROUTE = "route"
    PAGE = "page"
    PROCEDURE = "procedure"
    SOCKET = "socket"
    MIDDLEWARE = "middleware"


class RouterRole(Enum):
    """How to treat a router that nothing is known to mount."""

    # It is served as it is.
    APP = auto()
    # Its routes are real, but their prefix is unknown.
    PART = auto()
    # It was no router after all.
    TENTATIVE = auto()


class Reach(Enum):
    """How a `Pointer` finds its routers."""

    # By position in this file's list.
    LOCAL = auto()
    # By the edge at a site.
    EDGE = auto()
    # By a module's dotted name.
    MODULE = auto()
    # All those of one framework in or below this file's folder.
    FOLDER = auto()


class Pointer(NamedTuple):
    reach: Reach
    position: int = 0
    # The first that has an edge counts.
    sites: tuple[Position, ...] = ()
    name: str = ""


class Path(NamedTuple):
    text: str = ""
    # False if a part is only known at run time, and is shown as `${code}`.
    is_literal: bool = True


class Router(NamedTuple):
    """Something that routes are added to: an application, a group, or a controller."""

    framework: str
    role: RouterRole
    paths: tuple[Path, ...]
    # For a group, the router that it was made from.
    parent: Pointer | None
    # The slot of the definition around it.
    holder: int
    is_parameter: bool


class Handler(NamedTuple):
    # As written; empty for an anonymous function.
    text: str = ""
    # Set if the route is declared on its definition.
    slot: int = 0
    # The names that may be it, likeliest first, as in `wrapper(handler)`.
    sites: tuple[Position, ...] = ()
    # A qualified name, where the framework finds handlers by convention.
    name: str = ""


class Entry(NamedTuple):
    """Something added to a router: a route, or other routers."""

    # None for a mount. Middleware is a mount too, if `child` turns out to be a router.
    kind: RouteKind | None
    owner: Pointer | None
    # Set if it counts even when `owner` is not found.
    framework: str
    methods: tuple[str, ...]
    paths: tuple[Path, ...]
    line: int
    end_line: int
    handler: Handler
    child: Pointer | None = None
    # The path takes the place of the child's own prefix.
    replaces: bool = False
    # The owner is an argument to the child, which is a function.
    passes: bool = False


class Routing(NamedTuple):
    routers: tuple[Router, ...]
    entries: tuple[Entry, ...]
    # What the definition in each slot holds; slot 0 is the file's default export.
    held: dict[int, Pointer]
