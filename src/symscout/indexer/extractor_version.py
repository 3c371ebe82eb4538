"""A hash of the code that makes facts, so that nobody must remember to raise a number."""

import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_EXTRACTOR_SOURCES = (
    "languages/**/*.py",
    "languages/**/*.scm",
    "core/documents.py",
    "core/edges.py",
    "core/expressions.py",
    "core/facts.py",
    "core/findings.py",
    "core/globs.py",
    "core/redaction.py",
    "core/secret_shapes.py",
    "core/symbols.py",
    "core/units.py",
    "core/words.py",
    "indexer/resolution/*.py",
    "indexer/analysis.py",
    "indexer/decoding.py",
    "indexer/minified.py",
    "indexer/reading.py",
    "indexer/secrets.py",
)
# A new release of one of these may read a file that the old one could not.
_LIBRARIES = ("tree_sitter", "tree_sitter_language_pack", "chardet")


@cache
def extractor_version() -> str:
    package = Path(__file__).parents[1]
    digest = hashlib.sha256(" ".join(_releases()).encode())
    for pattern in _EXTRACTOR_SOURCES:
        for path in sorted(package.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _releases() -> Iterator[str]:
    """From the names of their metadata folders: `importlib.metadata` is slow to import."""
    for library in _LIBRARIES:
        if (spec := find_spec(library)) and spec.origin:
            found = Path(spec.origin).parents[1].glob(f"{library}-*.dist-info")
            yield from sorted(folder.name for folder in found)
