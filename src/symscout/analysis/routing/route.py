"""One route that a web framework serves."""

from typing import NamedTuple

from symscout.core.routing import RouteKind


class Route(NamedTuple):
    framework: str
    kind: RouteKind
    method: str
    # With every prefix that is known.
    path: str
    file: str
    line: int
    # The key of a symbol. None if the handler is anonymous, or is not in this repository.
    handler: int | None
    # An anonymous handler lies between `line` and this.
    end_line: int
    # The handler as it is written, unless it is anonymous.
    handler_text: str = ""
    # False if the path may lack a prefix, or has a part that is only known at run time.
    is_complete: bool = True
