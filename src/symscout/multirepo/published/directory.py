"""What this machine knows of a store: its last listing, and the summaries of those repositories.

So most searches choose among thousands of repositories without a request. When the listing is old,
one more is made, and only the summaries that are new are downloaded.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from symscout.core.deadline import Deadline
from symscout.core.errors import DamagedIndexError
from symscout.core.files import digest_of
from symscout.core.settings import Settings
from symscout.multirepo.published.cache import STORE_PREFIX, record_size
from symscout.multirepo.published.listing import PublishedRepository, published_repositories
from symscout.multirepo.published.summary import MOST_SUMMARY_BYTES, Summary
from symscout.sharing.errors import StoreError
from symscout.sharing.lineage import short_digest
from symscout.sharing.object_store import ObjectStore, store_location
from symscout.sharing.publications import COMMITS
from symscout.system import busy_files
from symscout.system.atomic import write_atomically

# For this long, neither a store's listing nor its failure is asked about again.
FRESH_SECONDS = 60
_LISTING, _SUMMARIES = "listing.json", "summaries"
_SUMMARIES_AT_ONCE = 64


class _Listing(BaseModel):
    # By the name of each repository's summary, its size.
    summaries: dict[str, int] = {}
    asked_at: float = 0
    # Why the store failed when it was last asked, and a digest of the credentials that were used.
    problem: str = ""
    asked_as: str = ""


def entry_name_of(url: str) -> str:
    """An address that is not valid is refused later, as a store that fails."""
    with suppress(StoreError):
        url = store_location(url)
    return f"{STORE_PREFIX}{short_digest(url)}"


def forget_listing(url: str, settings: Settings) -> None:
    """So that the next search on this machine sees what has just been published."""
    with suppress(OSError):
        path = settings.published_folder / entry_name_of(url) / _LISTING
        write_atomically(
            path, _read(path).model_copy(update={"asked_at": 0}).model_dump_json().encode()
        )


class StoreDirectory:
    def __init__(self, folder: Path, settings: Settings, deadline: Deadline) -> None:
        self.folder, self._settings, self._deadline = folder, settings, deadline
        self._listing = _read(folder / _LISTING)
        self._asker = short_digest(str(sorted(settings.aws_variables.items())))
        self.repositories = self._repositories()
        self.is_just_listed = False
        age = time.time() - self._listing.asked_at
        if not (0 <= age < FRESH_SECONDS and self._listing.asked_as == self._asker):
            self.refresh()

    @property
    def problem(self) -> str:
        """Why the store is not to be asked for now, if it is not."""
        return self._listing.problem

    def refresh(self) -> None:
        """List the store, unless this request has done so."""
        if self.is_just_listed:
            return
        self.is_just_listed = True
        try:
            with self.opened() as store:
                found = published_repositories(store)
                if not found:
                    # A share that is not mounted looks empty too, so the last listing is kept.
                    by = " by this version of symscout" * store.has(COMMITS)
                    raise StoreError(f"Nothing has been published to {store.location}{by}.")
        except StoreError as error:
            self.note_failure(error)
        else:
            self._save({each.summary_name: each.summary_size for each in found}, "")
            self.repositories = found

    def note_failure(self, error: StoreError) -> None:
        self._save(self._listing.summaries, error.message)

    def opened(self) -> ObjectStore:
        return ObjectStore(self._settings.shared_index, self._settings, self._deadline)

    def downloads(self) -> Iterator[tuple[int, int]]:
        """Fetch the missing summaries. After each batch: how many are done, and of how many."""
        (folder := self.folder / _SUMMARIES).mkdir(exist_ok=True)
        paths = {each: self._path_of(each) for each in self.repositories}
        present = set(folder.iterdir())
        missing = [each for each, path in paths.items() if path not in present]
        if not missing or self.problem:
            return
        try:
            with self.opened() as store:
                for start in range(0, len(missing), _SUMMARIES_AT_ONCE):
                    self._download(store, missing[start : start + _SUMMARIES_AT_ONCE])
                    yield min(start + _SUMMARIES_AT_ONCE, len(missing)), len(missing)
            for path in present.difference(paths.values()):
                # A scratch file may be another process's, unless it is old.
                with suppress(OSError):
                    if time.time() - path.stat().st_mtime > FRESH_SECONDS:
                        busy_files.remove(path)
        except StoreError as error:
            self.note_failure(error)
        finally:
            record_size(self.folder)

    def _download(self, store: ObjectStore, repos: Sequence[PublishedRepository]) -> None:
        sizes = {each.summary_name: min(each.summary_size, MOST_SUMMARY_BYTES) for each in repos}
        for repo, data in zip(repos, store.read_many(sizes), strict=True):
            if data is not None:
                write_atomically(self._path_of(repo), data)

    def summary_of(self, repo: PublishedRepository) -> Summary | None:
        """One that is damaged is deleted, so the next search downloads it again."""
        path = self._path_of(repo)
        with suppress(OSError):
            try:
                return Summary.decode(path.read_bytes())
            except DamagedIndexError:
                busy_files.remove(path)
        return None

    def _path_of(self, repo: PublishedRepository) -> Path:
        return (
            self.folder
            / _SUMMARIES
            / digest_of(f"{repo.summary_name} {repo.summary_size}".encode())
        )

    def _repositories(self) -> list[PublishedRepository]:
        named = (PublishedRepository.named(*each) for each in self._listing.summaries.items())
        return list(filter(None, named))

    def _save(self, summaries: dict[str, int], problem: str) -> None:
        self._listing = _Listing(
            summaries=summaries, asked_at=time.time(), problem=problem, asked_as=self._asker
        )
        write_atomically(self.folder / _LISTING, self._listing.model_dump_json().encode())
        record_size(self.folder)


def _read(path: Path) -> _Listing:
    with suppress(OSError, ValidationError):
        return _Listing.model_validate_json(path.read_bytes())
    return _Listing()
