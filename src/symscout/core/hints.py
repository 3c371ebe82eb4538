"""Name operations and arguments as the front end that asked spells them.

A message calls `call` or `argument` while it is being written, so no text is ever searched and
replaced, and a reply that is measured against a budget is measured as it will be shown. Such a
message must not outlive its request, in a constant or a cache.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar


class Spelling:
    """That of the JSON and Python APIs. The command line and MCP each have a subclass."""

    # Where to look when a wrong name is like no operation's.
    catalogue = "`symscout operations` lists them."

    def call(self, operation: str, arguments: Mapping[str, object]) -> str:
        given = ", ".join(f"{name}={_literal(value)}" for name, value in arguments.items())
        return f"{operation}({given})" if given else operation

    def argument(self, name: str) -> str:
        return name


_current: ContextVar[Spelling | None] = ContextVar("spelling", default=None)


def spelling() -> Spelling:
    return _current.get() or Spelling()


@contextmanager
def spelt_by(front_end: Spelling) -> Iterator[None]:
    """Surround the whole of a request, from reading its arguments to writing its text."""
    token = _current.set(front_end)
    try:
        yield
    finally:
        _current.reset(token)


def call(operation: str, /, **arguments: object) -> str:
    """An operation in backticks, with any arguments to give it."""
    return f"`{spelling().call(operation, arguments)}`"


def argument(name: str) -> str:
    """An argument of the operation that is running."""
    return spelling().argument(name)


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
