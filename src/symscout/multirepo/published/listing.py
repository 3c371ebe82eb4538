"""Which repositories a store has, each at its newest commit.

A summary is named `summaries-1/HISTORY/SERIES/TIME-COMMIT-NAME`, and replaces those of older
commits. So a listing has one name for each repository, however many commits it has published.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from symscout.multirepo.published.summary import FORMAT, Summary
from symscout.sharing.errors import StoreError
from symscout.sharing.lineage import short_digest
from symscout.sharing.object_store import ObjectStore
from symscout.sharing.publications import COMMITS, Publication

SUMMARIES = f"summaries-{FORMAT}"
# It stands for a slash in a repository's name.
_SLASH = "="
_LONGEST_NAME = 100
_NAME = re.compile(rf"{SUMMARIES}/(.+/\d+-[0-9a-f]+)-([A-Za-z0-9_.{_SLASH}-]+)")


@dataclass(frozen=True)
class PublishedRepository:
    # Each part between slashes is a folder's name on any system.
    name: str
    publication: Publication
    summary_size: int = field(default=0, compare=False)

    @classmethod
    def of(cls, name: str, publication: Publication, summary_size: int = 0) -> Self:
        parts = re.sub(r"[^A-Za-z0-9_./-]+", "-", name[-_LONGEST_NAME:]).split("/")
        plain = "/".join(filter(None, (part.strip(".-") for part in parts)))
        return cls(plain or "repository", publication, summary_size)

    @classmethod
    def named(cls, summary_name: str, size: int, written_at: float = 0) -> Self | None:
        if found := _NAME.fullmatch(summary_name):
            publication = Publication.named(f"{COMMITS}/{found[1]}", published_at=written_at)
            repo = cls.of(found[2].replace(_SLASH, "/"), publication, size) if publication else None
            return repo if repo and repo.summary_name == summary_name else None
        return None

    @property
    def id(self) -> str:
        """It is the same at every commit, and tells two repositories of one name apart."""
        return f"{self.name}-{short_digest(_series_folder(self.publication).partition('/')[2])}"

    @property
    def commit(self) -> str:
        return self.publication.commit

    @property
    def summary_name(self) -> str:
        place = self.publication.name.removeprefix(COMMITS)
        return f"{SUMMARIES}{place}-{self.name.replace('/', _SLASH)}"


def published_repositories(store: ObjectStore) -> list[PublishedRepository]:
    newest = {_series_folder(each.publication): each for each in _listed(store, SUMMARIES)}
    return sorted(newest.values(), key=lambda each: each.id)


def needs_summary(store: ObjectStore, publication: Publication) -> bool:
    """Whether the store has no summary of this commit, nor of a later one."""
    return all(
        each.commit != publication.commit
        and each.publication.age_order[0] <= publication.age_order[0]
        for each in _listed(store, _series_folder(publication))
    )


def write_summary(store: ObjectStore, repo: PublishedRepository, summary: Summary) -> None:
    """Call it once the manifest is written. Of two publishers, the newer commit's summary stays."""
    store.write(repo.summary_name, summary.encode())
    older = _listed(store, _series_folder(repo.publication))[:-1]
    # A publisher needs no right to delete, since a reader takes only the newest.
    with suppress(StoreError):
        store.delete([each.summary_name for each in older])


def _series_folder(publication: Publication) -> str:
    return f"{SUMMARIES}/{publication.history}/{publication.series}"


def _listed(store: ObjectStore, folder: str) -> list[PublishedRepository]:
    """The oldest first."""
    found = (PublishedRepository.named(*each) for each in store.listing(folder))
    return sorted(filter(None, found), key=lambda each: (each.publication.age_order, each.commit))
