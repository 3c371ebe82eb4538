"""Find the `declare module` blocks that a declaration file references, without parsing any."""

import posixpath
import re
from collections.abc import Iterator

from symscout.core.paths import joined
from symscout.core.relations import grouped
from symscout.indexer.decoding import decode
from symscout.indexer.reading import SkippedFileError
from symscout.multirepo.libraries.sources import Source

DECLARATION_FILES = (".d.ts", ".d.mts", ".d.cts")
_MOST_BYTES = 16 << 20
_REFERENCE = re.compile(r"""^///[ \t]*<reference[ \t]+path[ \t]*=[ \t]*["']([^"'\n]+)""", re.M)
_DECLARED = re.compile(r"""^declare module ["']([^"'\n]+)["']""", re.M)
_INTERFACE = re.compile(r"\binterface ([\w$]+)")
_OF_A_MODULE = re.compile(r"^(?:import|export)\b", re.M)


def is_module(source: Source, path: str) -> bool:
    """In a file with imports or exports of its own, `declare module` only adds to a module."""
    return bool(_OF_A_MODULE.search(text_in(source, path)))


def declares_modules(text: str) -> bool:
    return bool(_DECLARED.search(text))


def file_declaring(source: Source, entry: str, module: str) -> str | None:
    """The files named after the module are scanned first."""
    texts = _referenced(source, entry, first=f"/{module.removeprefix('node:')}.d.ts")
    return next((path for path, text in texts if module in _DECLARED.findall(text)), None)


def augmenting(source: Source, entry: str) -> dict[str, list[str]]:
    """The files that a module references, by the names of the interfaces that they may add to."""
    return grouped(
        (name, path)
        for path, text in _referenced(source, entry)
        if path != entry and declares_modules(text)
        for name in dict.fromkeys(_INTERFACE.findall(text))
    )


def _referenced(source: Source, entry: str, first: str = "") -> Iterator[tuple[str, str]]:
    """A file and all that its `/// <reference path>` lines lead to, each with its text."""
    pending, seen = [entry], {entry}
    while pending:
        path = pending.pop()
        yield path, (text := text_in(source, path))
        referenced = (joined(posixpath.dirname(path), each) for each in _REFERENCE.findall(text))
        fresh = sorted(set(referenced) - seen, reverse=True)
        seen.update(fresh)
        pending += sorted(fresh, key=lambda each: f"/{each}".endswith(first))


def text_in(source: Source, path: str) -> str:
    """No part of it is shown, so its secrets need not be hidden."""
    try:
        data = source.read(path, _MOST_BYTES)
    except SkippedFileError:
        return ""
    return decode(data) or ""
