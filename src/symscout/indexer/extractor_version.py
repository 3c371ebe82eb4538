"""A hash of the code that makes an index's facts and edges. When it changes, the index is rebuilt.

A test checks these two lists against what the analysis of a file and the linker import.
"""

import hashlib
import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path

SOURCE_GLOBS = (
    "core/*.py",
    "languages/**/*.py",
    "languages/**/*.scm",
    "indexer/resolution/*.py",
    "indexer/analysis.py",
    "indexer/decoding.py",
    "indexer/minified.py",
    "indexer/reading.py",
    "indexer/secrets.py",
)
# A new release of a library may read a file differently. Each is listed by the name that imports
# it, with how the names of its distributions start: some grammars are distributed separately.
LIBRARIES = {
    "chardet": "chardet-",
    "re2": "google_re2-",
    "Stemmer": "pystemmer-",
    "tree_sitter": "tree_sitter",
    "tree_sitter_language_pack": "tree_sitter",
    "yaml": "pyyaml-",
}


@cache
def extractor_version() -> str:
    package = Path(__file__).parents[1]
    digest = hashlib.sha256(" ".join(library_releases()).encode())
    for pattern in SOURCE_GLOBS:
        for path in sorted(package.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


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
