"""Read a place in a file, as replies, compilers, links and stack traces write it."""

import re
from typing import NamedTuple

_QUOTES = {"`": "`", '"': '"', "'": "'", "“": "”", "‘": "’"}
_LINE = r"(?P<start>\d{1,9})"
_PLACES = [
    re.compile(pattern)
    for pattern in (
        # A Python traceback.
        rf'File "(?P<path>.+)", line {_LINE}(?:, in \S+)?',
        # Replies and compilers, and the frames of JavaScript, Rust and Go.
        rf"(?:at |--> )?(?P<path>.+?):L?{_LINE}"
        r"(?:-L?(?P<end>\d{1,9})|:\d{1,9})?(?::| \+0x\w+)?",
        # A link to a code host.
        rf"(?P<path>.+?)#L{_LINE}(?:C\d+)?(?:-L?(?P<end>\d{{1,9}})(?:C\d+)?)?",
        # The C# and TypeScript compilers, and .NET's stack traces.
        rf"(?P<path>[^()]+\.\w+)\({_LINE},\d{{1,9}}\):?",
        rf"(?P<path>.+):line {_LINE}",
    )
]


class Place(NamedTuple):
    path: str
    start: int
    end: int | None


def unquoted(text: str) -> str:
    """Without the spaces and the quotes that were copied with it."""
    text = text.strip()
    while len(text) > 2 and _QUOTES.get(text[0]) == text[-1]:
        text = text[1:-1].strip()
    return text


def read_place(text: str) -> Place | None:
    """Parse a citation, such as `path:line`, `path:line:column` or `path:start-end`."""
    text = unquoted(text)
    if found := next(filter(None, (pattern.fullmatch(text) for pattern in _PLACES)), None):
        end = found.groupdict().get("end")
        return Place(found["path"], int(found["start"]), int(end) if end else None)
    return None
