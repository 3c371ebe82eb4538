"""The ignored folders that `include_ignored` brings into the index."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from symscout.indexer.ignore import METADATA, Folder, entries_in
from symscout.indexer.secrets import is_key_file
from symscout.languages.credentials import finder_named
from symscout.languages.env import is_env_file


def walk_included(root: Path, folders: Sequence[str]) -> Iterator[Folder]:
    """Those folders and all below them; and, without their files, those on the way to them.

    Each step is a real entry of the folder above it, so no link or `..` leads out of the root.
    """
    pending = [("", folder.split("/")) for folder in folders]
    while pending:
        prefix, steps = pending.pop()
        try:
            entries = entries_in(root / prefix)
        except OSError as error:
            yield Folder(prefix, [], [], error)
            continue
        # Another repository gets an index of its own.
        if not steps and ".git" in entries:
            continue
        folder = Folder(prefix, [], [])
        for name, is_folder in entries.items():
            path = prefix + name
            if name.lower() in METADATA:
                continue
            if is_folder and (not steps or name == steps[0] or fnmatchcase(name, steps[0])):
                pending.append((f"{path}/", steps[1:]))
            elif not (is_folder or steps or _holds_credentials(path)):
                folder.files.append(path)
        yield folder


def _holds_credentials(path: str) -> bool:
    """Such a file is ignored for a reason, so not even the names in it are read."""
    return is_key_file(path) or is_env_file(path) or finder_named(path) is not None
