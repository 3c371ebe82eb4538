"""Publish the index of a clone's commit. It is whole or invisible, for its manifest comes last."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from symscout.core.errors import unavailable
from symscout.core.settings import Settings
from symscout.indexer.extractor_version import extractor_version
from symscout.indexer.progress import Listener
from symscout.models.choices import wanted_embedder
from symscout.multirepo.published.directory import forget_listing
from symscout.multirepo.published.listing import PublishedRepository, needs_summary, write_summary
from symscout.multirepo.publishing.embedding import BatchEmbedder, LocalEmbedder, complete_vectors
from symscout.multirepo.publishing.export import export_commit
from symscout.multirepo.publishing.summarise import summarise
from symscout.multirepo.publishing.upload import upload_packs
from symscout.multirepo.publishing.work_folder import work_folder
from symscout.sharing.errors import MissingObjectError, StoreError, UnreadableIndexError
from symscout.sharing.export_index import indexed_export
from symscout.sharing.lineage import SHALLOW, Lineage, lineage_of
from symscout.sharing.manifest import Manifest
from symscout.sharing.object_store import ObjectStore
from symscout.sharing.packs import Packs
from symscout.sharing.publications import Publication, nearest, related_to, series_of
from symscout.sharing.vectors import kinds_used
from symscout.workspace.location import index_folder

# It is no module's name, so no import resolves by it. A clone's own name takes effect there.
_ROOT_NAME = "exported-commit"


@dataclass(frozen=True)
class Published:
    name: str
    commit: str
    files: int
    lines: int
    # The store had it already, so nothing was done.
    was_there: bool = False
    # The published commit that it was built on.
    base: str | None = None
    embedded: int = 0
    uploaded_bytes: int = 0
    # All that it consists of, shared with other commits or not.
    size_bytes: int = 0
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, manifest: Manifest) -> "Published":
        size = sum(blob.size for blob in manifest.blobs)
        return cls(manifest.name, manifest.commit, manifest.files, manifest.lines, size_bytes=size)


def already_published(
    store: ObjectStore, among: Iterable[Publication], commit: str, settings: Settings
) -> Published | None:
    """If one of these is the commit, by this version and with the vectors that the settings use."""
    for each in among:
        if each.commit == commit:
            with suppress(MissingObjectError, UnreadableIndexError):
                manifest = each.read(store)
                has_vectors = {*kinds_used(settings)} <= {v.kind for v in manifest.vectors}
                is_current = has_vectors and manifest.extractor == extractor_version()
                if is_current and not needs_summary(store, each):
                    return replace(Published.of(manifest), was_there=True)
    return None


def publish(
    root: Path,
    store: ObjectStore,
    settings: Settings,
    *,
    name: str = "",
    force: bool = False,
    embedder: BatchEmbedder | None = None,
    listener: Listener | None = None,
) -> Published:
    """`root` may be bare or shallow. `settings` are the user's: the commit brings its own file."""
    lineage = lineage_of(root, store.deadline)
    lineage = replace(lineage, name=name or lineage.name)
    near = nearest(related_to(store, lineage), lineage)
    publication = _publication_of(lineage, near)
    same = [each for each in near if each == publication]
    if not force and (found := already_published(store, same, lineage.commit, settings)):
        return found
    if embedder is None and wanted_embedder(settings):
        embedder = LocalEmbedder(settings, store.deadline)
    publisher = _Publisher(root, store, lineage, publication, embedder, listener)
    with work_folder(settings) as folder:
        export = folder / _ROOT_NAME
        settings, warnings = export_commit(
            root, lineage.commit, export, settings, store.deadline, listener
        )
        if not any(export.iterdir()):
            raise unavailable(f"The commit has no file to index in {root}.")
        if not near:
            # Otherwise a refusal would come only after everything has been embedded.
            Packs(store, publication.history).check_writable()
        if near and not force:
            try:
                published = publisher.run(export, folder / "index", settings, near[0])
                return replace(published, warnings=warnings)
            except (MissingObjectError, UnreadableIndexError) as error:
                warnings.append(f"Nothing of {near[0].commit[:12]} is reused. {error.message}")
        return replace(publisher.run(export, folder / "anew", settings, None), warnings=warnings)


def _publication_of(lineage: Lineage, near: list[Publication]) -> Publication:
    history = lineage.history
    if history == SHALLOW:
        # A published ancestor knows the history that this clone cannot see.
        known = (each.history for each in near if each.commit in lineage.ancestors)
        history = next((each for each in known if each != SHALLOW), SHALLOW)
    series = series_of(lineage, lineage.name, history)
    return Publication(history, series, lineage.committed_at, lineage.commit)


@dataclass
class _Publisher:
    root: Path
    store: ObjectStore
    lineage: Lineage
    publication: Publication
    embedder: BatchEmbedder | None
    listener: Listener | None

    def run(
        self, export: Path, folder: Path, settings: Settings, base: Publication | None
    ) -> Published:
        store, listener, before = self.store, self.listener, self.store.bytes_written
        start = (Packs(store, base.history), base.read(store)) if base else None
        with indexed_export(export, folder, settings, start, store.deadline, listener) as indexed:
            local_index = index_folder(self.root, settings)
            spaces, embedded = complete_vectors(indexed, self.embedder, local_index, listener)
            packs, earlier = Packs(store, self.publication.history), None
            # Embedding may have taken hours, in which the base may have been pruned.
            if start and start[0].folder == packs.folder and self._is_still_there(base, start[1]):
                packs, earlier = start
            about = {"name": self.lineage.name, "commit": self.lineage.commit}
            manifest = upload_packs(indexed, spaces, packs, earlier, **about)
            summary = summarise(indexed)
        self._check_packs(packs, manifest)
        store.write(self.publication.name, manifest.encode())
        write_summary(store, PublishedRepository.of(manifest.name, self.publication), summary)
        forget_listing(store.location, settings)
        return replace(
            Published.of(manifest),
            base=base.commit if base else None,
            embedded=embedded,
            uploaded_bytes=store.bytes_written - before,
        )

    def _is_still_there(self, base: Publication | None, manifest: Manifest) -> bool:
        with suppress(MissingObjectError):
            return base is not None and base.read(self.store) == manifest
        return False

    def _check_packs(self, packs: Packs, manifest: Manifest) -> None:
        sizes = {each.name: each.size for each in self.store.listing(packs.folder)}
        if any(sizes.get(f"{packs.folder}/{blob.name}") != blob.size for blob in manifest.blobs):
            hint = "Publish again, and give `prune` a longer --grace-hours."
            raise StoreError("Some packs were deleted while the commit was being published.", hint)
