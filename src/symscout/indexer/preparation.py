"""Make one file ready to store: its rows, keywords and vectors. This runs in a worker."""

from typing import NamedTuple

from symscout.core.documents import Documents
from symscout.core.files import FileRecord
from symscout.indexer.analysis import Job, analyse
from symscout.storage.file_rows import FileRows


class PackedVectors(NamedTuple):
    keys: list[int]
    # A quantised vector for each key.
    numbers: bytes


class PreparedFile(NamedTuple):
    file: FileRecord
    rows: FileRows | None = None
    vectors: PackedVectors | None = None


def prepare(job: Job) -> PreparedFile:
    analysis = analyse(job)
    facts, documents = analysis.facts, analysis.documents
    if facts is None or documents is None:
        return PreparedFile(analysis.file)
    vectors = _embed(documents) if job.embeds and documents.units else None
    return PreparedFile(analysis.file, FileRows.of(facts, documents), vectors)


def _embed(documents: Documents) -> PackedVectors:
    # Imported here so that only a large update has its workers load NumPy and the table.
    from symscout.models.static import bundled_embedder
    from symscout.vectors.quantization import quantize_new

    texts = dict(documents.texts_by_key())
    vectors = bundled_embedder().embed(list(texts.values()))
    return PackedVectors(list(texts), quantize_new(vectors).tobytes())
