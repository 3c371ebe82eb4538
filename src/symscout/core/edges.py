"""The edges of the graph: what kind each is, and why it is believed."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto

# Lists show edges from this confidence up, and count the rest as possible.
CONFIDENT = 0.4
# From this confidence up, an edge is no guess and needs no remark.
TRUSTED = 0.7


class EdgeKind(StrEnum):
    CALL = "call"
    IMPORT = "import"
    TYPE = "type"
    INHERIT = "inherit"
    READ = "read"
    WRITE = "write"
    VALUE = "value"
    # From a method to the one that it overrides or implements.
    OVERRIDE = "override"
    # A call of a handler in another process. These are not stored: see `view/remote.py`.
    REQUEST = "request"


class Reason(IntEnum):
    """Why an edge is believed, from strongest to weakest. A chain has its weakest step's reason."""

    SAME_FILE = 0
    OWN_MEMBER = auto()
    SAME_PACKAGE = auto()
    IMPORTED = auto()
    INHERITED = auto()
    RE_EXPORTED = auto()
    DECLARED_TYPE = auto()
    HTTP_ROUTE = auto()
    # One for each framework that makes references of its own.
    ANGULAR = auto()
    ASTRO = auto()
    CELERY = auto()
    RAILS = auto()
    CONTAINER = auto()
    DJANGO = auto()
    DOTTED_PATH = auto()
    ERB = auto()
    LARAVEL = auto()
    LOMBOK = auto()
    MOCKITO = auto()
    MYBATIS = auto()
    RAZOR = auto()
    REACT = auto()
    STORE = auto()
    AUTO_IMPORTED = auto()
    INFERRED_TYPE = auto()
    GRPC = auto()
    GRPC_HANDLER = auto()
    GRPC_SERVER = auto()
    PATH_IN_TEXT = auto()
    EXTENSION_IN_SCOPE = auto()
    NARROWED_TYPE = auto()
    HTTP_UNKNOWN_BASE = auto()
    HTTP_INLINE = auto()
    HTTP_OTHER_PREFIX = auto()
    HTTP_UNKNOWN_PREFIX = auto()
    HTTP_ANY_METHOD = auto()
    HTTP_SEVERAL = auto()
    GRPC_SEVERAL = auto()
    GRPC_UNKNOWN_STUB = auto()
    ONE_OF_SEVERAL = auto()
    DISPATCH = auto()
    ONLY_NAME = auto()
    RECEIVER_NAME = auto()
    ONE_OF_MANY = auto()
    HTTP_OTHER_HOST = auto()
    SAME_NAME = auto()
    # No edge: the target is not in this repository.
    OUTSIDE = auto()

    @property
    def confidence(self) -> float:
        return _MEANINGS[self][0]

    @property
    def text(self) -> str:
        return _MEANINGS[self][1]


_MEANINGS = {
    Reason.SAME_FILE: (1.0, "defined in the same file"),
    Reason.OWN_MEMBER: (1.0, "member of the enclosing type"),
    Reason.SAME_PACKAGE: (1.0, "defined in the same package"),
    Reason.IMPORTED: (1.0, "imported"),
    Reason.INHERITED: (0.9, "inherited member"),
    Reason.RE_EXPORTED: (0.9, "imported through a re-export"),
    Reason.DECLARED_TYPE: (0.9, "receiver's declared type"),
    Reason.HTTP_ROUTE: (0.9, "HTTP request with the route's method and path"),
    Reason.ANGULAR: (0.8, "in an Angular template"),
    Reason.ASTRO: (0.8, "in an Astro component's markup"),
    Reason.CELERY: (0.8, "queued as a Celery task"),
    Reason.RAILS: (0.8, "a Rails convention"),
    Reason.CONTAINER: (0.8, "taken from a container by its class"),
    Reason.DJANGO: (0.8, "by Django's conventions for models"),
    Reason.DOTTED_PATH: (0.8, "loaded by its dotted path"),
    Reason.ERB: (0.8, "in an ERB template"),
    Reason.LARAVEL: (0.8, "a Laravel convention"),
    Reason.LOMBOK: (0.8, "through a getter that Lombok makes"),
    Reason.MOCKITO: (0.8, "on a Mockito mock"),
    Reason.MYBATIS: (0.8, "in a MyBatis mapper"),
    Reason.RAZOR: (0.8, "in Razor markup"),
    Reason.REACT: (0.8, "through a React wrapper"),
    Reason.STORE: (0.8, "taken from a hook or a store"),
    Reason.AUTO_IMPORTED: (0.8, "auto-imported by Nuxt"),
    Reason.INFERRED_TYPE: (0.8, "receiver's inferred type"),
    Reason.GRPC: (0.8, "called on the service's gRPC stub"),
    Reason.GRPC_HANDLER: (0.8, "method of the service's gRPC server"),
    Reason.GRPC_SERVER: (0.7, "gRPC call of the rpc that it serves"),
    Reason.PATH_IN_TEXT: (0.7, "a string is its dotted path"),
    Reason.EXTENSION_IN_SCOPE: (0.7, "extension method in scope; receiver's type unchecked"),
    Reason.NARROWED_TYPE: (0.6, "member of a subtype of the receiver's type"),
    Reason.HTTP_UNKNOWN_BASE: (0.6, "HTTP request; its base address is unchecked"),
    Reason.HTTP_INLINE: (0.5, "HTTP request to an inline handler that calls it"),
    Reason.HTTP_OTHER_PREFIX: (0.5, "HTTP request; the paths differ by a prefix"),
    Reason.HTTP_UNKNOWN_PREFIX: (0.5, "HTTP request; a part of the route's path is unknown"),
    Reason.HTTP_ANY_METHOD: (0.5, "HTTP request; its method is unknown"),
    Reason.HTTP_SEVERAL: (0.5, "HTTP request that may be for another route of this path"),
    Reason.GRPC_SEVERAL: (0.5, "gRPC; it may be another package's service of this name"),
    Reason.GRPC_UNKNOWN_STUB: (0.5, "gRPC; receiver unknown, but its file names the stub"),
    Reason.ONE_OF_SEVERAL: (0.5, "one of a few candidates"),
    Reason.DISPATCH: (0.5, "dispatch through a base type or interface"),
    Reason.ONLY_NAME: (0.5, "the only definition of this name"),
    Reason.RECEIVER_NAME: (0.4, "receiver unknown; its name suggests the type"),
    Reason.ONE_OF_MANY: (0.3, "one of several overloads that fit alike"),
    Reason.HTTP_OTHER_HOST: (0.2, "HTTP request with this path, but to a public host"),
    Reason.SAME_NAME: (0.2, "unresolved; same name"),
    Reason.OUTSIDE: (0.0, "defined outside the repository"),
}


@dataclass(slots=True)
class Edge:
    """One symbol's references of one kind to one target. A key may also be a whole file's."""

    source: int
    # None if the target is unresolved or outside the repository; `name` is then what was written.
    target: int | None
    kind: EdgeKind
    reason: Reason
    # The receiver's type; for `inherit`, the subtype, which need not be the source.
    via: int | None
    name: str
    path: str
    # The line and the byte column of the name, for each place.
    sites: list[tuple[int, int]]

    @property
    def confidence(self) -> float:
        return self.reason.confidence
