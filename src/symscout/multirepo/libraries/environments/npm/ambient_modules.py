"""Find a `declare module "name"` in a declaration file, or in those that it references."""

import posixpath
import re

from symscout.indexer.reading import manifest_text
from symscout.languages.imports import joined
from symscout.multirepo.libraries.sources import Source

_MOST_BYTES = 16 << 20
_REFERENCE = re.compile(r"""^///[ \t]*<reference[ \t]+path[ \t]*=[ \t]*["']([^"'\n]+)""", re.M)
_DECLARED = re.compile(r"""^declare module ["']([^"'\n]+)["']""", re.M)
_OF_A_MODULE = re.compile(r"^(?:import|export)\b", re.M)


def is_module(source: Source, path: str) -> bool:
    """In a file with imports or exports of its own, `declare module` only adds to a module."""
    return bool(_OF_A_MODULE.search(_text(source, path)))


def file_declaring(source: Source, entry: str, module: str) -> str | None:
    """The files are only scanned, and those named after the module come first."""
    stem = f"/{module.removeprefix('node:')}.d.ts"
    pending, seen = [entry], {entry}
    while pending:
        text = _text(source, path := pending.pop())
        if module in _DECLARED.findall(text):
            return path
        referenced = (joined(posixpath.dirname(path), each) for each in _REFERENCE.findall(text))
        fresh = [each for each in dict.fromkeys(referenced) if each not in seen]
        seen.update(fresh)
        pending += sorted(fresh, key=lambda each: f"/{each}".endswith(stem))
    return None


def _text(source: Source, path: str) -> str:
    return manifest_text(source.place, _MOST_BYTES, path) if source.has(path) else ""
