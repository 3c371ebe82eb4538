"""Turn an export's index into records, and upload those that the store lacks."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import astuple, replace

from symscout.core.documents import documents_of
from symscout.core.facts import Facts
from symscout.core.files import FileRecord
from symscout.indexer.extractor_version import extractor_version
from symscout.indexer.reading import verified_bytes
from symscout.multirepo.publishing.embedding import PublishedSpace
from symscout.sharing.export_index import ExportIndex
from symscout.sharing.manifest import Manifest, Pack, Vectors
from symscout.sharing.packs import Packs
from symscout.sharing.records import PublishedEdges, encode_facts, encode_source
from symscout.storage.edge_arrays import files_reached, with_file_ids
from symscout.storage.file_rows import FileRows
from symscout.vectors.model_vectors import wanted_units


def upload_packs(
    export: ExportIndex,
    spaces: Sequence[PublishedSpace],
    packs: Packs,
    base: Manifest | None,
    *,
    name: str,
    commit: str,
) -> Manifest:
    """Nothing that is uploaded is seen until the manifest that this gives is written."""
    index, files = export.index, export.index.indexed_files

    def write(
        key_of: Callable[[FileRecord], bytes | None],
        record_of: Callable[[ExportIndex, FileRecord], bytes],
        earlier: Sequence[Pack],
    ) -> list[Pack]:
        by_key = {_key(text): file for file in files if (text := key_of(file))}
        return packs.write(list(by_key), lambda key: record_of(export, by_key[key]), earlier)

    def facts_key(file: FileRecord) -> bytes:
        return ascii((index.extractor, astuple(replace(file, stamp="")))).encode()

    def source_key(file: FileRecord) -> bytes:
        return ascii((file.path, file.digest)).encode()

    facts, edges, source = (base.facts, base.edges, base.source) if base else ([], [], [])
    return Manifest(
        name=name,
        commit=commit,
        extractor=extractor_version(),
        languages=export.settings.languages,
        files=len(files),
        lines=sum(file.lines for file in files),
        facts=write(facts_key, _facts, facts),
        edges=write(lambda file: _edges(export, file), _edges, edges),
        source=write(source_key, _source, source),
        vectors=[_vectors(export, space, packs, base) for space in spaces],
    )


def _key(text: bytes) -> int:
    return int.from_bytes(hashlib.sha256(text).digest()[:8], signed=True)


def _facts(export: ExportIndex, file: FileRecord) -> bytes:
    index, file_id = export.index, export.index.file_ids[file.path]
    facts = Facts(index.definitions_in(file.path))
    facts.links, facts.findings = index.graph.links(file_id), index.findings.packed(file_id)
    documents = documents_of(file.path, export.text(file.path), facts.definitions)
    return encode_facts(file, FileRows.of(facts, documents))


def _edges(export: ExportIndex, file: FileRecord) -> bytes:
    """They name files by path, so they stay the same when other files come and go."""
    index, file_id = export.index, export.index.file_ids[file.path]
    if (resolved := index.graph.resolved(file_id)) is None:
        return b""
    edges, located = resolved
    others = sorted(index.files_by_id[other].path for other in files_reached(edges) - {file_id})
    paths = [file.path, *others]
    numbers = {index.file_ids[path]: number for number, path in enumerate(paths, 1)}
    return PublishedEdges(paths, with_file_ids(edges, numbers), located).encode()


def _source(export: ExportIndex, file: FileRecord) -> bytes:
    data = verified_bytes(export.root, file, export.settings.max_file_bytes)
    return encode_source(file.path, data)


def _vectors(
    export: ExportIndex, space: PublishedSpace, packs: Packs, base: Manifest | None
) -> Vectors:
    catalog = export.index.catalog
    # A model has read the other units only if a search found them, which is nobody else's business.
    among = slice(None) if space.kind == "bundled" else wanted_units(catalog)
    numbers = space.vectors.quantized_by_key(catalog, among)
    same = [each for each in (base.vectors if base else ()) if each.space == space.name]
    earlier = same[0].packs if same else []
    # Compressing them would take longer than downloading the tenth that it saves.
    written = packs.write(list(numbers), numbers.__getitem__, earlier, compresses=False)
    return Vectors(space=space.name, kind=space.kind, dimensions=space.dimensions, packs=written)
