"""One route that a web framework serves."""

import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from symscout.core.routing import RouteKind
from symscout.core.strings import PartialString
from symscout.languages.frameworks.route_registry import ROUTE_QUERIES

_PARAMETER_STARTS = (":", "{", "<", "[", "*")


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

    def serves(self, address: str) -> bool:
        """`/users/{id}` serves `/users/7` and `/users/:id`."""
        own, asked = (each.strip("/").split("/") for each in (self.path, address.partition("?")[0]))
        return len(own) == len(asked) and all(
            a == b or a.startswith(_PARAMETER_STARTS) for a, b in zip(own, asked, strict=True)
        )


def full_path(framework: str, parts: Sequence[PartialString]) -> str:
    texts = [part.text for part in parts if part.text]
    path = posixpath.normpath("/" + "/".join(texts).lstrip("/"))
    ends_in_slash = bool(texts) and texts[-1].endswith("/") and path != "/"
    keeps_slash = framework in ROUTE_QUERIES and ROUTE_QUERIES[framework].keeps_slash
    return path + "/" * (ends_in_slash and (keeps_slash or texts[-1] != "/"))
