"""What git says of a clone: its commit, that commit's ancestors, and the history that it is in."""

import posixpath
import re
from dataclasses import dataclass
from pathlib import Path

from symscout.core.deadline import Deadline
from symscout.core.files import digest_of
from symscout.history.process import HistoryError, run_git
from symscout.system.git import decode_output, git

# The history of a shallow clone, whose first commit is unknown.
SHALLOW = "shallow"
_MOST_ANCESTORS = 20_000


@dataclass(frozen=True)
class Lineage:
    commit: str
    committed_at: int
    # The nearest first, from the commit itself on.
    ancestors: list[str]
    # The first commit on the line of first parents, which a merged-in history does not change.
    history: str
    # Where the root is within the work tree, with a final slash; empty at the top.
    folder: str
    # The origin's host and path, without credentials; empty if it has none.
    origin: str
    name: str


def lineage_of(root: Path, deadline: Deadline) -> Lineage:
    def lines(*arguments: str) -> list[str]:
        return decode_output(plain_git(root, arguments, deadline)).splitlines()

    if git(root, "rev-parse", "--verify", "HEAD^{commit}") is None:
        raise HistoryError(f"{root} has no commit.", "Only a git repository can be published.")
    stamp, commit = lines("rev-list", "--timestamp", "--max-count=1", "HEAD", "--")[0].split()
    ancestors = lines("rev-list", f"--max-count={_MOST_ANCESTORS}", commit, "--")
    first = lines("rev-list", "--first-parent", "--max-parents=0", commit, "--")[0]
    # Where a shallow clone ends, the commit itself still names its parents.
    heading = lines("cat-file", "commit", first)
    beyond = [line[7:] for line in heading[: [*heading, ""].index("")] if line[:7] == "parent "]
    folder = "".join(lines("rev-parse", "--show-prefix"))
    origin = _without_credentials((git(root, "config", "remote.origin.url") or "").strip())
    top = root.parents[folder.count("/") - 1] if folder else root
    name = _last_part(origin) or _last_part(top.as_posix()) or "repository"
    return Lineage(
        commit,
        max(int(stamp), 0),
        ancestors + beyond,
        SHALLOW if beyond else first[:16],
        folder,
        origin,
        posixpath.join(name, folder).rstrip("/"),
    )


def plain_git(
    root: Path, arguments: tuple[str, ...], deadline: Deadline, stdin: bytes = b""
) -> bytes:
    """`git replace` is local to a clone, so it has no say in what a commit is."""
    return run_git(root, arguments, deadline, stdin, {"core.useReplaceRefs": "false"})


def short_digest(text: str) -> str:
    return digest_of(text.encode(errors="replace"))[:8]


def _without_credentials(url: str) -> str:
    """The same for a repository's HTTPS and SSH addresses."""
    address = re.sub(r"^[a-z+]+://", "", url).partition("?")[0].rpartition("@")[2]
    return re.sub(r"[:\\]", "/", address).rstrip("/").removesuffix(".git").rstrip("/")


def _last_part(path: str) -> str:
    return posixpath.basename(path.removesuffix(".git").rstrip("/"))
