"""Which commits a store has, and which of them a clone should start from.

A manifest is named `commits/HISTORY/SERIES/TIME-COMMIT`, so one listing tells all that. A series
is one repository's commits. Forks have the same history, and share its packs.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import starmap

from symscout.sharing.errors import damaged
from symscout.sharing.lineage import SHALLOW, Lineage, short_digest
from symscout.sharing.manifest import MOST_MANIFEST_BYTES, Manifest
from symscout.sharing.object_store import ObjectStore

COMMITS = "commits"
HISTORY = f"(?:[0-9a-f]{{16}}|{SHALLOW})"
_NAME = re.compile(
    rf"{COMMITS}/({HISTORY})/([a-z0-9_][a-z0-9_.-]*)/(\d{{1,19}})-([0-9a-f]{{40,64}})"
)
# These join a series' name to a digest of its subfolder, and of its origin.
_IN_FOLDER, _FROM_ORIGIN = ".in-", ".from-"
# What a manifest is taken to weigh if it has not been listed.
_USUAL_BYTES = 1024 * 1024


@dataclass(frozen=True)
class Publication:
    history: str
    series: str
    committed_at: int
    commit: str
    # These two are known from a listing.
    size: int = field(default=_USUAL_BYTES, compare=False)
    published_at: float = field(default=0, compare=False)

    @classmethod
    def named(
        cls, name: str, size: int = _USUAL_BYTES, published_at: float = 0
    ) -> "Publication | None":
        found = _NAME.fullmatch(name)
        return found and cls(found[1], found[2], int(found[3]), found[4], size, published_at)

    @property
    def name(self) -> str:
        """That of its manifest."""
        return f"{COMMITS}/{self.history}/{self.series}/{self.committed_at}-{self.commit}"

    @property
    def age_order(self) -> tuple[int, float, int]:
        """A commit that is dated after its own publication must not stay the newest for good."""
        latest = int(self.published_at) or self.committed_at
        return min(self.committed_at, latest), self.published_at, self.committed_at

    def is_of_folder(self, folder: str) -> bool:
        return self.series.partition(_IN_FOLDER)[2] == (folder and short_digest(folder))

    def read(self, store: ObjectStore) -> Manifest:
        # Another publish of the commit may have replaced it since it was listed.
        manifest = Manifest.decode(store.read(self.name, min(4 * self.size, MOST_MANIFEST_BYTES)))
        if manifest.commit != self.commit:
            raise damaged("its manifest is of another commit")
        return manifest


def publications(store: ObjectStore, history: str = "") -> list[Publication]:
    """Those of one history, or all. The oldest come first."""
    found = starmap(Publication.named, store.listing(f"{COMMITS}/{history}".rstrip("/")))
    return sorted(filter(None, found), key=lambda each: each.age_order)


def related_to(store: ObjectStore, lineage: Lineage) -> list[Publication]:
    """Those that may be of this clone's repository, the oldest first."""
    if lineage.history == SHALLOW:
        return publications(store)
    found = publications(store, lineage.history)
    if not any(each.commit == lineage.commit for each in found):
        found += publications(store, SHALLOW)
    return sorted(found, key=lambda each: each.age_order)


def nearest(related: Iterable[Publication], lineage: Lineage) -> list[Publication]:
    """Those worth starting from, the best first: ancestors, and then other commits of the history.

    Files are compared by content, so any commit gives the right index. A near one gives it sooner.
    """
    distances = {commit: distance for distance, commit in enumerate(lineage.ancestors)}
    shallow_series = series_of(lineage, lineage.name, SHALLOW)
    plain_series = series_of(lineage, lineage.name, "")

    def is_related(each: Publication) -> bool:
        if each.commit in distances or each.series == shallow_series:
            return True
        if lineage.history == SHALLOW:
            return each.series == plain_series
        return each.history == lineage.history

    def order(each: Publication) -> tuple[bool, int, int]:
        distance = distances.get(each.commit, len(distances))
        apart = abs(each.committed_at - lineage.committed_at)
        return not each.is_of_folder(lineage.folder), distance, apart

    return sorted(filter(is_related, related), key=order)


def series_of(lineage: Lineage, name: str, history: str) -> str:
    """It is a valid folder's name on every system."""
    label = re.sub(r"[^a-z0-9_]+", "-", name.lower()).strip("-")[:60]
    if label != name.lower():
        label = f"{label}-{short_digest(name)}".lstrip("-")
    # Without a first commit, only the origin tells two repositories of one name apart.
    if history == SHALLOW:
        label += _FROM_ORIGIN + short_digest(lineage.origin)
    return label + (lineage.folder and _IN_FOLDER + short_digest(lineage.folder))
