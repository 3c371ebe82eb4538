"""What a file holds besides symbols and references: TODOs, decorators, routing and requests."""

import json
from typing import NamedTuple

from symscout.core.packing import compress

TODO_TAGS = ("TODO", "FIXME", "HACK", "XXX", "BUG", "OPTIMIZE")


class Todo(NamedTuple):
    line: int
    tag: str
    # Whatever stands in brackets after the tag: usually a person or a ticket.
    owner: str
    text: str
    # The slot of the definition that it stands in or above; 0 for the file.
    slot: int


class Decoration(NamedTuple):
    line: int
    name: str
    text: str
    slot: int
    # The code that it decorates, if that is no symbol. `slot` is then only what encloses it.
    code: str


class Findings(NamedTuple):
    """Each is packed, or None if the file has nothing of the sort."""

    todos: bytes | None = None
    decorators: bytes | None = None
    routing: bytes | None = None
    http: bytes | None = None


def pack_findings(found: object) -> bytes:
    """As JSON, in which a named tuple is an array."""
    text = json.dumps(found, ensure_ascii=False, default=lambda member: member.value)
    return compress(text.encode(errors="replace"))
