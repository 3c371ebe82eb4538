"""One installed library, and the paths by which its files are cited."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from symscout.core.settings import Settings
from symscout.indexer.extractor_version import extractor_version
from symscout.multirepo.libraries.sources import Source
from symscout.storage.library_cache import LibraryCache

_CITATION = re.compile(r"(?P<name>@?[^@]+)@(?P<version>[^/@]+)/(?P<path>.+)")


@dataclass(frozen=True, eq=False)
class Library:
    ecosystem: str
    name: str
    version: str
    source: Source
    # It comes with the language.
    is_standard: bool = False

    @property
    def label(self) -> str:
        return f"{self.name}@{self.version}"

    def cite(self, path: str) -> str:
        """The path by which replies name one of its files."""
        return f"{self.label}/{path}"

    def data_folder(self, settings: Settings) -> Path:
        """It is the same in every repository that has this name and version."""
        identity = f"{self.ecosystem}:{self.label}".encode(errors="replace")
        readable = re.sub(r"[^a-z0-9.]+", "-", self.label.lower())[-60:].strip("-.")
        return settings.libraries_folder / f"{readable}-{hashlib.sha256(identity).hexdigest()[:12]}"

    def cache_folder(self, settings: Settings) -> Path:
        """The entry that holds the facts of its files."""
        return library_cache(settings).entry(self.data_folder(settings), "facts")


def library_cache(settings: Settings) -> LibraryCache:
    return LibraryCache(settings.libraries_folder, extractor_version())


class Citation(NamedTuple):
    name: str
    version: str
    # Within the library.
    path: str

    @property
    def label(self) -> str:
        return f"{self.name}@{self.version}"


def read_citation(path: str) -> Citation | None:
    """The parts of a path that has the form of `Library.cite`'s."""
    found = _CITATION.fullmatch(path)
    return Citation(*found.groups()) if found else None
