"""A Tantivy index over ready-made terms. User text never reaches Tantivy's query parser."""

import json
import re
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, cast
from weakref import WeakSet

import tantivy
from tantivy import Occur, Query

from symscout.core.errors import DamagedIndexError
from symscout.storage.database import Version
from symscout.storage.file_checksums import writing_files
from symscout.storage.term_counts import TermCounts

_WRITER_MEMORY = 100_000_000
# One document under this file id records which version the index reflects.
_MARKER = 0
# A score is a 32-bit float, which holds a whole number of this many bits.
_SCORE_BITS = 24
# What Windows says when a file that Tantivy replaces is being read, even by Tantivy itself.
# Its indexing thread replaces `.managed.json` for each new file, and dies without giving the cause.
_DENIED = re.compile(r"PermissionDenied|(?:os error|code:) (?:5|32)\b|worker thread encountered")


@contextmanager
def _failing_as(failure: type[Exception]) -> Iterator[None]:
    """Tantivy reports trouble as a ValueError, or as a Rust panic, which is no Exception."""
    try:
        yield
    except BaseException as error:
        if isinstance(error, ValueError) or type(error).__name__ == "PanicException":
            if failure is OSError and _DENIED.search(str(error)):
                failure = PermissionError
            raise failure(f"keyword index: {error}") from error
        raise


class KeywordReader:
    """One committed state of an index, unaffected by later writes."""

    def __init__(self, index: tantivy.Index, written: int) -> None:
        self._schema = index.schema
        self._written = written
        self._searcher = index.searcher()
        self.size = self._searcher.num_docs - 1
        marker = self._searcher.search(Query.term_query(self._schema, "file", _MARKER), 1).hits
        stored = self._searcher.doc(marker[0][1])["version"] if marker else (0, 0)
        self.version = Version(*stored)

    def document_frequencies(self, terms: Iterable[str]) -> dict[str, int]:
        """How many documents hold each term, or failing that have it in their path."""
        count = self._searcher.doc_freq
        with _failing_as(DamagedIndexError):
            return {term: count("body", term) or count("path", term) for term in terms}

    def term_counts(self, terms: Iterable[str], fields: Collection[str]) -> TermCounts:
        count = self._searcher.doc_freq
        with _failing_as(DamagedIndexError):
            frequencies = {(field, term): count(field, term) for term in terms for field in fields}
        return TermCounts(self.size, self._written, frequencies)

    def search(
        self,
        terms: Mapping[str, float],
        fields: Mapping[str, float],
        limit: int,
        among: Sequence[int] | None = None,
        *,
        every: bool = False,
        pooled: TermCounts | None = None,
    ) -> tuple[list[int], list[float]]:
        """The keys and scores of the best documents: a weighted sum of BM25 over the fields.

        With `pooled`, a term is as rare as it is there, so scores compare between indexes.
        """
        weights = {(f, t): terms[t] * boost for t in terms for f, boost in fields.items()}
        if pooled is not None:
            weights = self.term_counts(terms, fields).reweighted(weights, pooled)
        occur = Occur.Must if every else Occur.Should
        query = Query.boolean_query(
            [(occur, Query.boost_query(self._term(*key), each)) for key, each in weights.items()]
        )
        if among is not None:
            allowed = Query.const_score_query(Query.term_set_query(self._schema, "key", among), 0)
            query = Query.boolean_query([(Occur.Must, query), (Occur.Must, allowed)])
        with _failing_as(DamagedIndexError):
            # Tantivy makes room for `limit` hits at once, and aborts the process if it cannot.
            hits = self._searcher.search(query, min(limit, self.size + 1), count=False).hits
            keys = self._searcher.fast_field_values("key", [address for _, address in hits])
        return cast(list[int], keys), [score for score, _ in hits]

    def terms_held(self, terms: Sequence[str], fields: Collection[str], key: int) -> list[str]:
        """Those of the terms that one document has in any of the fields."""
        document = Query.term_query(self._schema, "key", key)
        held = []
        # Each term scores a power of two, so that one search tells of many.
        for start in range(0, len(terms), _SCORE_BITS):
            some = terms[start : start + _SCORE_BITS]
            clauses = [(Occur.Must, Query.const_score_query(document, 0))]
            for bit, term in enumerate(some):
                found = Query.boolean_query([(Occur.Should, self._term(f, term)) for f in fields])
                clauses.append((Occur.Should, Query.const_score_query(found, 1 << bit)))
            with _failing_as(DamagedIndexError):
                hits = self._searcher.search(Query.boolean_query(clauses), 1, count=False).hits
            bits = int(hits[0][0]) if hits else 0
            held += [term for bit, term in enumerate(some) if bits >> bit & 1]
        return held

    def close(self) -> None:
        del self._searcher

    def _term(self, field: str, term: str) -> Query:
        return Query.term_query(self._schema, field, term, "freq")


class KeywordWriter:
    """Changes that nobody sees before `commit`. Failing to write is an OSError."""

    def __init__(self, index: tantivy.Index, fields: Sequence[str], on_close: ExitStack) -> None:
        self._on_close = on_close
        self._schema = index.schema
        self._fields = fields
        with _failing_as(OSError):
            self._writer = index.writer(_WRITER_MEMORY, 1)

    def add(self, file_id: int, first_key: int, documents: Sequence[Sequence[str]]) -> None:
        with _failing_as(OSError):
            for key, values in enumerate(documents, first_key):
                document = tantivy.Document()
                document.add_integer("file", file_id)
                document.add_integer("key", key)
                for field, value in zip(self._fields, values, strict=True):
                    if value:
                        document.add_text(field, value)
                self._writer.add_document(document)

    def remove(self, file_id: int) -> None:
        self._writer.delete_documents_by_term("file", file_id)

    def clear(self) -> None:
        self._writer.delete_all_documents()

    def keep_only(self, file_ids: Collection[int]) -> None:
        kept = Query.term_set_query(self._schema, "file", list(file_ids))
        others = Query.boolean_query([(Occur.Must, Query.all_query()), (Occur.MustNot, kept)])
        self._writer.delete_documents_by_query(others)

    def flush(self) -> None:
        """Write what has been added, without a version. Other threads run meanwhile."""
        with _failing_as(OSError):
            self._writer.commit()

    def commit(self, version: Version) -> None:
        self.remove(_MARKER)
        marker = tantivy.Document()
        marker.add_integer("file", _MARKER)
        for number in version:
            marker.add_integer("version", number)
        with _failing_as(OSError):
            self._writer.add_document(marker)
        self.flush()

    def close(self) -> None:
        """Drop what is not committed, and release Tantivy's own lock."""
        with self._on_close, _failing_as(OSError):
            self._writer.wait_merging_threads()


class KeywordIndex:
    def __init__(self, folder: Path, fields: Sequence[str]) -> None:
        self._folder = folder
        self._fields = fields
        self._readers: WeakSet[KeywordReader] = WeakSet()

    def reader(self) -> KeywordReader | None:
        """The latest committed state, or None if there is none that can be read."""
        try:
            with _failing_as(DamagedIndexError):
                index, meta = self._open(), self._meta()
                if not self._has_our_fields(meta):
                    return None
                self._readers.add(reader := KeywordReader(index, _written(meta)))
                return reader
        except (DamagedIndexError, OSError):
            return None

    def close_readers(self) -> None:
        """Windows deletes no file that is mapped, and a snapshot may wait long to be collected."""
        while self._readers:
            self._readers.pop().close()

    def writer(self, *, from_nothing: bool) -> KeywordWriter:
        if from_nothing:
            shutil.rmtree(self._folder, ignore_errors=True)
        with ExitStack() as on_close, _failing_as(OSError):
            on_close.enter_context(writing_files(self._folder))
            index = tantivy.Index(self._schema(), str(self._folder))
            return KeywordWriter(self._configured(index), self._fields, on_close.pop_all())

    def _schema(self) -> tantivy.Schema:
        builder = tantivy.SchemaBuilder()
        builder.add_integer_field("file", indexed=True)
        builder.add_integer_field("key", indexed=True, fast=True)
        builder.add_integer_field("version", stored=True)
        for field in self._fields:
            builder.add_text_field(field, tokenizer_name="whitespace", index_option="freq")
        return builder.build()

    def _open(self) -> tantivy.Index:
        return self._configured(tantivy.Index.open(str(self._folder)))

    def _has_our_fields(self, meta: Any) -> bool:
        stored = [field["name"] for field in meta["schema"] if field["type"] == "text"]
        return stored == list(self._fields)

    def _meta(self) -> Any:
        return json.loads((self._folder / "meta.json").read_bytes())

    @staticmethod
    def _configured(index: tantivy.Index) -> tantivy.Index:
        # The default policy starts a thread that polls the folder.
        index.config_reader(reload_policy="manual")
        return index

    def deleted_share(self, uncommitted: int) -> float:
        """Deleted documents still count in BM25's statistics, so scores drift as this grows."""
        meta = self._meta()
        deleted = sum((s["deletes"] or {}).get("num_deleted_docs", 0) for s in meta["segments"])
        return float((deleted + uncommitted) / max(_written(meta), 1))


def _written(meta: Any) -> int:
    return sum(segment["max_doc"] for segment in meta["segments"])
