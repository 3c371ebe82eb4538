"""Which published repository each registered folder is a clone of, so that it is searched once."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from symscout.core.deadline import Deadline
from symscout.history.process import HistoryError
from symscout.multirepo.published.directory import FRESH_SECONDS
from symscout.multirepo.published.listing import PublishedRepository
from symscout.sharing.lineage import lineage_of, short_digest
from symscout.sharing.publications import nearest, series_of
from symscout.storage.registrations import Registration
from symscout.system.atomic import write_atomically
from symscout.system.git import git


class _Finding(BaseModel):
    """Reading a long history is slow, so the outcome is kept while these two stay the same."""

    head: str
    listed: str
    checked_at: float
    # The published repository's id; empty if there is none.
    published: str


_FINDINGS = TypeAdapter(dict[str, _Finding])


def clones_among(
    known: Sequence[Registration],
    published: Sequence[PublishedRepository],
    folder: Path,
    deadline: Deadline,
) -> dict[str, Registration]:
    """By the id of a published repository, a registered clone. `folder` keeps the findings."""
    path, earlier = folder / "clones.json", dict[str, _Finding]()
    with suppress(OSError, ValidationError):
        earlier = _FINDINGS.validate_json(path.read_bytes())
    listed = short_digest(" ".join(each.id for each in published))

    def finding_for(repo: Registration) -> _Finding:
        old, now = earlier.get(repo.id), time.time()
        if old and old.listed == listed and 0 <= now - old.checked_at < FRESH_SECONDS:
            return old
        head = git(repo.root, "rev-parse", "HEAD") or ""
        if old and (old.head, old.listed) == (head, listed):
            return old.model_copy(update={"checked_at": now})
        origin = _origin_of(repo.root, published, deadline) if head else ""
        return _Finding(head=head, listed=listed, checked_at=now, published=origin)

    present = [repo for repo in known if published and repo.root.is_dir()]
    findings = {repo.id: finding_for(repo) for repo in present}
    if findings != earlier:
        write_atomically(path, _FINDINGS.dump_json(findings))
    return {origin: repo for repo in present if (origin := findings[repo.id].published)}


def _origin_of(root: Path, published: Sequence[PublishedRepository], deadline: Deadline) -> str:
    """Forks share a history. Of those it is the one with the clone's name, or else the nearest."""
    try:
        lineage = lineage_of(root, deadline)
    except HistoryError:
        return ""
    ids = {each.publication: each.id for each in published}
    related = [each for each in nearest(ids, lineage) if each.is_of_folder(lineage.folder)]
    named = [e for e in related if e.series == series_of(lineage, lineage.name, e.history)]
    return next((ids[each] for each in (*named, *related)), "")
