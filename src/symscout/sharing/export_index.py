"""The index of a folder of exported files. It holds them all, whatever a `.gitignore` says."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from symscout.core.deadline import Deadline
from symscout.core.settings import Settings
from symscout.core.units import split_lines
from symscout.indexer.discovery import every_file
from symscout.indexer.extractor_version import extractor_version
from symscout.indexer.progress import Listener
from symscout.indexer.reading import verified_text
from symscout.indexer.update import Indexer
from symscout.indexer.update_scope import UpdateScope
from symscout.sharing.manifest import Manifest
from symscout.sharing.packs import Packs
from symscout.sharing.seed import PublishedSeed
from symscout.sharing.vectors import take_vectors
from symscout.storage.snapshot import Snapshot
from symscout.storage.store import Store
from symscout.vectors.embeddings import Embeddings


@dataclass
class ExportIndex:
    """An `IndexedSource`, with its vectors."""

    root: Path
    index: Snapshot
    embeddings: Embeddings
    settings: Settings
    deadline: Deadline

    def text(self, path: str) -> str:
        self.deadline.check()
        return verified_text(self.root, self.index.files[path], self.settings.max_file_bytes)

    def source(self, path: str, start: int, end: int) -> str:
        return "\n".join(split_lines(self.text(path))[start - 1 : end])


def settings_of_export(settings: Settings, languages: dict[str, str]) -> Settings:
    """Those under which every file of an export is indexed as it was published."""
    chosen: dict[str, object] = {
        "index_patterns": [],
        "exclude_patterns": [],
        "include_ignored": [],
    }
    return settings.model_copy(update={**chosen, "languages": languages, "shared_index": ""})


@contextmanager
def indexed_export(
    root: Path,
    index_folder: Path,
    settings: Settings,
    base: tuple[Packs, Manifest] | None,
    deadline: Deadline,
    listener: Listener | None = None,
) -> Iterator[ExportIndex]:
    """Build it, with all the facts and vectors that a published `base` can give."""
    store, embeddings = Store(index_folder), Embeddings(index_folder, lambda _: None)
    indexer = Indexer(root, store, embeddings, settings, every_file)
    indexer.progress.listener = listener
    try:
        with closing(indexer):
            if base and base[1].extractor == extractor_version():
                PublishedSeed(*base, indexer).update(UpdateScope(), deadline)
            else:
                indexer.update(UpdateScope(), deadline)
        with store.reading() as index:
            assert index
            if base:
                take_vectors(*base, embeddings, index.catalog, settings)
            yield ExportIndex(root, index, embeddings, settings, deadline)
    finally:
        store.close()
