"""Which folder is the repository, and where its index lives."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from symscout.core.errors import unavailable
from symscout.core.folders import real_path
from symscout.core.settings import Settings
from symscout.system.git import git, git_path
from symscout.system.paths import is_on_other_host


def find_root(folder: str | os.PathLike[str] | None, current: str = ".") -> Path:
    """Exactly the folder given; else the enclosing git work tree; else the current folder."""
    try:
        if folder is None:
            here = Path(current).absolute()
            folder = git_path(here, "rev-parse", "--show-toplevel") or here
        root = real_path(Path(current, Path(folder).expanduser()))
        with os.scandir(root):
            return root
    except (OSError, RuntimeError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise unavailable(
            f"Cannot open {folder or 'the current folder'} as a repository: {reason}.",
            "Name an existing folder with --repo.",
        ) from None


def absolute_path(text: str) -> Path | None:
    """What a text names, if it is a possible path that starts at `/` or at a home folder."""
    with suppress(ValueError):
        if os.path.isabs(path := os.path.expanduser(text)):
            return Path(path) if is_on_other_host(path) else real_path(path)
    return None


def check_root(root: Path, settings: Settings) -> None:
    is_too_wide = root == root.parent or real_path(os.path.expanduser("~")).is_relative_to(root)
    if is_too_wide and not settings.allow_any_root:
        raise unavailable(
            f"Refusing to index {root}: it is your home folder, or holds it.",
            "Run in a project or name one with --repo. SYMSCOUT_ALLOW_ANY_ROOT=1 forces it.",
        )


def repository_id(root: Path) -> str:
    label = re.sub(r"[^a-z0-9]+", "-", root.name.lower()).strip("-")[:40] or "repo"
    return f"{label}-{hashlib.sha256(os.fsencode(root)).hexdigest()[:12]}"


def index_folder(root: Path, settings: Settings) -> Path:
    if settings.is_copy(root):
        # The two are cleared together.
        return root.with_name("index")
    return settings.indexes_folder / repository_id(root)


def sibling_roots(root: Path) -> Iterator[Path]:
    """The same folder in the other work trees of its git repository."""
    listing = git(root, "worktree", "list", "--porcelain", "-z") or ""
    trees = [
        line.removeprefix("worktree ")
        for line in listing.split("\0")
        if line.startswith("worktree ")
    ]
    if len(trees) > 1:
        inside = (git(root, "rev-parse", "--show-prefix") or "").removesuffix("\n")
        yield from filter(root.__ne__, (Path(tree, inside).resolve() for tree in trees))
