"""Read where a module's `__getattr__` takes a name from."""

import re
from collections.abc import Iterator

_MOST_LINE = 400
_MODULE = re.compile(r"""\bfrom\s+([\w.]+)\s+import\b|["']([\w.]+)["']""")


def lazy_sources(text: str, name: str) -> Iterator[str]:
    """The modules that are named beside the name: by an import, or by a row of a table.

    These are only places to look, for the name counts only where it is then found.
    """
    if "__getattr__" not in text:
        return
    for line in text.split("\n"):
        if name in line and len(line) < _MOST_LINE and name in re.findall(r"\w+", line):
            for imported, quoted in _MODULE.findall(line):
                if imported:
                    yield imported
                elif quoted != name and quoted.strip("."):
                    yield from dict.fromkeys(("." + quoted.removeprefix("."), quoted))
