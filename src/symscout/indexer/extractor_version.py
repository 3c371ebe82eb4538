"""A hash of the code that makes an index's facts and edges. When it changes, the index is rebuilt.

A test checks these lists against what the analysis of a file and the linker import. A compiled
install keeps its sources beside the compiled modules, so it has the same hash and the same indexes.
"""

import hashlib
import os
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

# Folders and files of the package. A new file in one of these folders counts until it is ignored.
SOURCES = (
    "core",
    "languages",
    "indexer/resolution",
    "indexer/analysis.py",
    "indexer/decoding.py",
    "indexer/minified.py",
    "indexer/reading.py",
    "indexer/secrets.py",
)
# Those within them that have no bearing on what an index holds.
IGNORED = (
    "core/arrays.py",
    "core/deadline.py",
    "core/errors.py",
    "core/filters.py",
    "core/folders.py",
    "core/hints.py",
    "core/long_lines.py",
    "core/memory.py",
    "core/preferences.py",
    "core/settings.py",
    "core/spellings.py",
    "core/switches.py",
    "core/validation.py",
    "languages/inspection",
)
_PACKAGE = os.path.dirname(os.path.dirname(__file__))
# A new release of a library may read a file differently. Each is listed by the name that imports
# it, with how the names of its distributions start: some grammars are distributed separately.
LIBRARIES = {
    "chardet": "chardet-",
    "inflection": "inflection-",
    "re2": "google_re2-",
    "Stemmer": "pystemmer-",
    "tree_sitter": "tree_sitter",
    "tree_sitter_language_pack": "tree_sitter",
    "yaml": "pyyaml-",
}


@cache
def extractor_version() -> str:
    digest = hashlib.sha256(" ".join(library_releases()).encode())
    for name in source_files():
        with open(f"{_PACKAGE}/{name}", "rb") as file:
            digest.update(file.read())
    return digest.hexdigest()[:16]


def source_files() -> list[str]:
    """Their paths in the package. Every process lists them, so this does without `pathlib`."""
    return sorted(name for source in SOURCES for name in _files_in(source))


def _files_in(source: str) -> Iterator[str]:
    if source in IGNORED:
        return
    if source.endswith((".py", ".scm")):
        yield source
        return
    with os.scandir(f"{_PACKAGE}/{source}") as entries:
        for entry in entries:
            is_folder = entry.is_dir() and entry.name != "__pycache__"
            if (is_folder or entry.name.endswith((".py", ".scm"))) and entry.name[0] != ".":
                yield from _files_in(f"{source}/{entry.name}")


def library_releases() -> list[str]:
    """The names of their metadata folders, since `importlib.metadata` is slow to import."""
    folders = {
        Path(spec.origin).parents[1 if spec.submodule_search_locations else 0]
        for library in LIBRARIES
        if (spec := find_spec(library)) and spec.origin
    }
    names = {name.lower() for folder in folders for name in os.listdir(folder)}
    starts = tuple(LIBRARIES.values())
    return sorted(name for name in names if name.startswith(starts) and name.endswith(".dist-info"))
