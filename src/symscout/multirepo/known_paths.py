"""A quick look at which files a registered repository has, which neither opens nor indexes it."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from symscout.storage.store import Store
from symscout.system.files import is_plain_folder

# How much is listed of a repository with no index: enough to find a workspace's packages.
_DEEPEST, _MOST_FOLDERS = 3, 200
_NOT_ITS_OWN = ("node_modules", "vendor", "target", "venv")


def known_paths(root: Path, store: Store) -> frozenset[str]:
    """What it had when it was last indexed, and what is at its top now. Some may be ignored."""
    if not store.exists():
        return _shallow_paths(root, _DEEPEST)
    indexed, top = _indexed_paths(store.folder, tuple(store.stamp())), _shallow_paths(root, 1)
    return indexed if top <= indexed else indexed | top


@lru_cache(maxsize=64)
def _indexed_paths(folder: Path, _stamp: object) -> frozenset[str]:
    return frozenset(Store(folder).paths())


def _shallow_paths(root: Path, depth: int) -> frozenset[str]:
    paths, folders = set(), [""]
    # The list grows as it is walked.
    for folder in folders:
        with suppress(OSError), os.scandir(root / folder) as entries:
            for entry in entries:
                if entry.name.startswith(".") or entry.name in _NOT_ITS_OWN:
                    continue
                if entry.is_file(follow_symlinks=False):
                    paths.add(folder + entry.name)
                elif folder.count("/") + 1 < depth and is_plain_folder(entry):
                    folders += [f"{folder}{entry.name}/"] * (len(folders) < _MOST_FOLDERS)
    return frozenset(paths)
