"""Which published repository each registered folder is a clone of, so that it is searched once."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from symscout.core.deadline import Deadline
from symscout.history.process import HistoryError
from symscout.multirepo.published.directory import FRESH_SECONDS, StoreDirectory
from symscout.sharing.errors import StoreError
from symscout.sharing.lineage import Lineage, lineage_of, short_digest
from symscout.sharing.publications import Publication, nearest, related_to, series_of
from symscout.storage.registrations import Registration
from symscout.system.atomic import write_atomically
from symscout.system.git import git


class _Match(BaseModel):
    """Reading a long history is slow, so the outcome is kept while these two stay the same."""

    head: str
    listed: str
    checked_at: float
    # The published repository's id; empty if there is none.
    published: str


_MATCHES = TypeAdapter(dict[str, _Match])


def clones_among(
    known: Sequence[Registration], directory: StoreDirectory, deadline: Deadline
) -> dict[str, Registration]:
    """By the id of a published repository, a registered clone."""
    published = directory.repositories
    path, earlier = directory.folder / "clones.json", dict[str, _Match]()
    with suppress(OSError, ValidationError):
        earlier = _MATCHES.validate_json(path.read_bytes())
    listed = short_digest(" ".join(each.id for each in published))

    def match_for(repo: Registration) -> _Match:
        old, now = earlier.get(repo.id), time.time()
        if old and old.listed == listed and 0 <= now - old.checked_at < FRESH_SECONDS:
            return old
        head = git(repo.root, "rev-parse", "HEAD") or ""
        if old and (old.head, old.listed) == (head, listed):
            return old.model_copy(update={"checked_at": now})
        origin = _origin_of(repo.root, directory, deadline) if head else ""
        return _Match(head=head, listed=listed, checked_at=now, published=origin)

    present = [repo for repo in known if published and repo.root.is_dir()]
    matches = {repo.id: match_for(repo) for repo in present}
    if matches != earlier:
        write_atomically(path, _MATCHES.dump_json(matches))
    return {origin: repo for repo in present if (origin := matches[repo.id].published)}


def _origin_of(root: Path, directory: StoreDirectory, deadline: Deadline) -> str:
    """Forks share a history. Of those it is the one with the clone's name, or else the nearest."""
    try:
        lineage = lineage_of(root, deadline)
    except HistoryError:
        return ""
    ids = {each.publication: each.id for each in directory.repositories}
    related = [each for each in nearest(ids, lineage) if each.is_of_folder(lineage.folder)]
    named = [e for e in related if e.series == series_of(lineage, lineage.name, e.history)]
    return next((ids[each] for each in named or _ancestral(related, lineage, directory)), "")


def _ancestral(
    related: list[Publication], lineage: Lineage, directory: StoreDirectory
) -> list[Publication]:
    """Those that have published one of the clone's commits.

    Projects that began from one template share a history too, and neither may hide the other.
    """
    ancestors = set(lineage.ancestors)
    found = [each for each in related if each.commit in ancestors]
    if related and not found and not directory.problem:
        # The clone may be behind the newest commit.
        with suppress(StoreError), directory.opened() as store:
            older = (each for each in related_to(store, lineage) if each.commit in ancestors)
            series = {(each.history, each.series) for each in older}
            found = [each for each in related if (each.history, each.series) in series]
    return found
