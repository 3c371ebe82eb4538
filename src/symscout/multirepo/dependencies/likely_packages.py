"""What a registered repository seems to publish and require, without opening its index."""

from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from symscout.indexer.reading import manifest_text
from symscout.indexer.resolution.tree import Tree
from symscout.languages.ecosystems import ecosystem_of
from symscout.languages.packages import Ecosystem, declared_by
from symscout.multirepo.dependencies.linked_repository import Identity, is_sample
from symscout.system.files import file_version

_MOST_MANIFEST_BYTES = 1 << 20


class LikelyPackages(NamedTuple):
    published: set[Identity]
    required: set[Identity]


def likely_packages(root: Path, paths: frozenset[str], ecosystem: Ecosystem) -> LikelyPackages:
    """A hint, like its `paths`: only the open repository says what it really publishes."""
    stamps = tuple(file_version(root / path) for path in _manifests(paths, ecosystem))
    return _read(root, paths, ecosystem, stamps)


@lru_cache(maxsize=256)
def _manifests(paths: frozenset[str], ecosystem: Ecosystem) -> list[str]:
    return [path for path in paths if ecosystem_of(path) is ecosystem]


@lru_cache(maxsize=256)
def _read(
    root: Path, paths: frozenset[str], ecosystem: Ecosystem, _stamps: object
) -> LikelyPackages:
    layout = Tree(
        root.name, set(paths), partial(manifest_text, root, _MOST_MANIFEST_BYTES)
    ).layout()
    found = LikelyPackages(set(), set())
    for path in _manifests(paths, ecosystem):
        manifest = declared_by(ecosystem, layout, path)
        if manifest.name and not is_sample(path):
            found.published.add((ecosystem, ecosystem.canonical(manifest.name)))
        found.required.update(
            (ecosystem, ecosystem.canonical(r.name)) for r in manifest.requirements
        )
    return found
