"""The pieces of routing that one file holds. `analysis/routing` joins them into routes."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from symscout.core.occurrences import Position
from symscout.core.strings import PartialString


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


class PointerKind(Enum):
    """How a `Pointer` finds its routers."""

    # By position in this file's list.
    LOCAL = auto()
    # By the edge at a site.
    EDGE = auto()
    # By how a file's path ends, less its extension.
    MODULE = auto()
    # All those of one framework in or below this file's folder.
    FOLDER = auto()


class Pointer(NamedTuple):
    kind: PointerKind
    position: int = 0
    # The first that has an edge counts.
    sites: tuple[Position, ...] = ()
    name: str = ""


class Router(NamedTuple):
    """Something that routes are added to: an application, a group, or a controller."""

    framework: str
    role: RouterRole
    paths: tuple[PartialString, ...]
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
    # A class's qualified name, where the framework finds handlers by convention.
    name: str = ""
    # Set if `sites` or `name` is a class, and the handler this method of it.
    member: str = ""


class Entry(NamedTuple):
    """Something added to a router: a route, or other routers."""

    # None for a mount. Middleware is a mount too, if `child` turns out to be a router.
    kind: RouteKind | None
    owner: Pointer | None
    # Set if it counts even when `owner` is not found.
    framework: str
    methods: tuple[str, ...]
    paths: tuple[PartialString, ...]
    line: int
    end_line: int
    handler: Handler
    child: Pointer | None = None
    # The path takes the place of the child's own prefix.
    replaces: bool = False
    # The owner is an argument to the child, which is a function.
    passes: bool = False
    # The child is a controller.
    mounts_controller: bool = False
    # The entry counts only if this is no string: in `use(a, b)`, `a` may be a path.
    unless: PartialString | None = None


class Controller(NamedTuple):
    """A class whose methods are routes, for itself and for its subclasses."""

    framework: str
    slot: int
    # Empty if the class itself gives none.
    paths: tuple[PartialString, ...]
    # It is declared to be a controller, and does not only hold what one may inherit.
    is_marked: bool


class Action(NamedTuple):
    """A route that a method of a controller answers."""

    framework: str
    # The method's; the class's, if it has the method from a base outside the repository.
    slot: int
    name: str
    methods: tuple[str, ...]
    # Empty if the method itself gives none.
    paths: tuple[PartialString, ...]
    line: int
    # False if nothing declares it: it is one because it is public.
    is_declared: bool
    # The controller that it hands the rest of the path to.
    child: Pointer | None


class Token(NamedTuple):
    """What `[name]` stands for in the paths of the class or method in a slot."""

    slot: int
    name: str
    value: PartialString


class Effect(StrEnum):
    # The path goes before those of all controllers.
    PREFIX = "prefix"
    # The path is that of the actions that have none, as in `{controller}/{action}`.
    PATTERN = "pattern"
    # Code rewrites the values of tokens. The path is that code.
    REWRITE = "rewrite"


class Convention(NamedTuple):
    """A rule for all the controllers of a project."""

    framework: str
    effect: Effect
    paths: tuple[PartialString, ...]
    # The values of the tokens that a pattern lacks.
    defaults: dict[str, str]


class Routing(NamedTuple):
    routers: tuple[Router, ...]
    entries: tuple[Entry, ...]
    # What the definition in each slot holds; slot 0 is the file's default export.
    held: dict[int, Pointer]
    controllers: tuple[Controller, ...] = ()
    actions: tuple[Action, ...] = ()
    tokens: tuple[Token, ...] = ()
    conventions: tuple[Convention, ...] = ()
