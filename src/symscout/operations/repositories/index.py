"""Update an index, and report on it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, datetime

from pydantic import Field

from symscout.core import hints
from symscout.core.validation import Names
from symscout.indexer.changes import Changes
from symscout.indexer.update_scope import UpdateScope
from symscout.models import default_model
from symscout.models.choices import embedder_choice
from symscout.models.interface import Embedder
from symscout.models.static import BUNDLED_NAME
from symscout.operations.framework.base import Model, Paging, Request, Result
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import (
    CHARS_PER_TOKEN,
    Line,
    columns,
    count_of,
    faint,
    strong,
)
from symscout.search.neural.calling import call_model, wait_for_default
from symscout.storage.shared_use import SharedUse
from symscout.vectors.model_vectors import embedded_share, embedder_lease
from symscout.view.context import Context
from symscout.view.paths import PathLookup


class RefreshIndexResult(Result):
    files: int
    symbols: int
    added: int
    modified: int
    removed: int
    parsed: int

    def lines(self) -> Iterator[Line]:
        size = f"{count_of(self.files, 'file')}, {count_of(self.symbols, 'symbol')}"
        changes = Changes(self.added, self.modified, self.removed, self.parsed)
        yield f"{size}: {changes.describe()}."


class RefreshIndex(Request[RefreshIndexResult]):
    paths: Names = Field(default=[], description="Files to read again even if they look unchanged.")
    full: bool = Field(default=False, description="Parse every file again.")
    wait: bool = Field(
        default=False, description="Also wait until every vector and description is stored."
    )


def _scope(request: RefreshIndex, lookup: PathLookup) -> UpdateScope:
    to_rehash = set(map(lookup.resolve, request.paths))
    return UpdateScope(to_rehash=to_rehash, rebuild=request.full, waits=request.wait)


@operation("index", "repositories", main="paths", refresh=_scope, writes=True)
def refresh_index(context: Context, request: RefreshIndex) -> RefreshIndexResult:
    """Update the index now. Other operations do this by themselves when files have changed."""
    for path in map(context.paths.resolve, request.paths):
        file = context.index.files.get(path)
        if file.skipped if file else not (context.root / path).is_dir():
            context.warn(
                f"{path} is not indexed: {file.skipped if file else 'missing or ignored'}."
            )
    if request.wait and context.has_vectors:
        default_model.retry_now(context.settings.models_folder)
        if (lease := embedder_lease(context.settings)) and lease.choice.is_default:
            wait_for_default(context, lease, must_wait=True)
        context.services.embeddings.complete(context)
        context.services.embeddings.save(context.index.catalog)
        context.services.embeddings.build_index()
    return RefreshIndexResult(
        files=len(context.index.indexed_files),
        symbols=context.index.symbol_counts.total(),
        **asdict(context.changes),
    )


class LanguageStats(Model):
    files: int
    symbols: int
    lines: int


class FileNote(Model):
    path: str
    reason: str


class TokensServed(Model):
    """Only replies that quote source count, and only that source."""

    replies: int
    tokens: int
    # The whole of each file that a reply quoted from, summed over the replies.
    file_tokens: int

    def text(self) -> str:
        if not self.replies:
            return "no source yet"
        return (
            f"{count_of(self.tokens, 'token')} of source in {count_of(self.replies, 'request')}, "
            f"from files of {self.file_tokens:,}"
        )


class SharedIndexUse(Model):
    # The published commit that the index started from, and the files that needed no parsing.
    commit: str | None
    files: int
    vectors: int
    # Why the store was of no help when it was last asked.
    problem: str | None

    def text(self) -> str:
        parts = [count_of(self.vectors, "vector")] if self.vectors else []
        if self.commit:
            parts.insert(0, f"{count_of(self.files, 'file')} of commit {self.commit[:12]}")
        taken = f"gave {' and '.join(parts)}" if parts else "not used"
        return f"{taken}. {self.problem}" if self.problem else taken


class GetIndexStatsResult(Result):
    files: int
    symbols: int
    edges: int
    backend: str
    model: str
    # The share of the units that the embedding model has reached.
    embedded: float
    languages: dict[str, LanguageStats]
    timings: dict[str, float]
    updated_at: datetime
    size_bytes: int
    location: str
    watcher: str
    served: TokensServed
    # None unless `shared_index` is set, or has been used.
    shared: SharedIndexUse | None
    parse_failures: list[FileNote]
    parse_failures_total: int
    skipped: list[FileNote]
    skipped_total: int
    truncated: bool

    def lines(self) -> Iterator[Line]:
        progress = f", {self.embedded:.0%} embedded" * (self.embedded < 1)
        sizes = (self.files, "file"), (self.symbols, "symbol"), (self.edges, "edge")
        yield [strong(", ".join(count_of(*size) for size in sizes))]
        yield from columns(
            [
                (
                    name,
                    count_of(of.files, "file"),
                    count_of(of.symbols, "symbol"),
                    count_of(of.lines, "line"),
                )
                for name, of in self.languages.items()
            ],
            "  ",
        )
        yield from columns(
            [
                ("model", f"{self.model} ({self.backend}){progress}"),
                ("location", f"{self.location} ({self.size_bytes / 1e6:.1f} MB)"),
                ("updated", f"{self.updated_at:%Y-%m-%d %H:%M:%S} UTC"),
                *((name.replace("_", " "), f"{value:g}") for name, value in self.timings.items()),
                *([("shared index", self.shared.text())] if self.shared else []),
                ("watcher", self.watcher),
                ("served", self.served.text()),
            ]
        )
        for title, notes, total in (
            ("parse failures", self.parse_failures, self.parse_failures_total),
            ("skipped", self.skipped, self.skipped_total),
        ):
            if total:
                yield [strong(f"{title} ({total:,})")]
                yield from (f"  {note.path}: {note.reason}" for note in notes)
            if len(notes) < total:
                yield [
                    faint(
                        f"  {total - len(notes):,} more; "
                        f"raise {hints.argument('limit')} to see them"
                    )
                ]


class GetIndexStats(Request[GetIndexStatsResult], Paging):
    """`limit` and `offset` page the lists of skipped files and parse failures."""


@operation("stats", "repositories")
def get_index_stats(context: Context, request: GetIndexStats) -> GetIndexStatsResult:
    """Report what is indexed, what is not and why, and where the index is."""
    index, store = context.index, context.services.store
    files, symbols, lines = Counter[str](), Counter[str](), Counter[str]()
    for file in index.indexed_files:
        files[file.language] += 1
        symbols[file.language] += index.symbol_counts[file.path]
        lines[file.language] += file.lines
    every = index.files.values()
    failures = [FileNote(path=f.path, reason=f.parse_problem) for f in every if f.parse_problem]
    skipped = [FileNote(path=f.path, reason=f.skipped) for f in every if f.skipped]
    served = context.services.served.total()
    backend, model, embedded = _embedder_in_use(context)
    return GetIndexStatsResult(
        files=files.total(),
        symbols=symbols.total(),
        edges=index.graph.count,
        backend=backend,
        model=model,
        embedded=embedded,
        languages={
            name: LanguageStats(files=count, symbols=symbols[name], lines=lines[name])
            for name, count in files.most_common()
        },
        timings=index.timings,
        updated_at=datetime.fromtimestamp(index.updated_at, UTC),
        size_bytes=store.size_in_bytes(),
        location=str(store.folder),
        watcher=context.services.watcher_state(),
        served=TokensServed(
            replies=served.replies,
            tokens=served.quoted // CHARS_PER_TOKEN,
            file_tokens=served.whole // CHARS_PER_TOKEN,
        ),
        shared=_shared_use(context),
        parse_failures=list(request.page(failures)),
        parse_failures_total=len(failures),
        skipped=list(request.page(skipped)),
        skipped_total=len(skipped),
        truncated=request.page_facts(max(len(failures), len(skipped)))["truncated"],
    )


def _shared_use(context: Context) -> SharedIndexUse | None:
    use = SharedUse.read(context.services.store.folder)
    if not (context.settings.shared_index or use.commit or use.vectors):
        return None
    return SharedIndexUse(
        commit=use.commit or None, files=use.files, vectors=use.vectors, problem=use.problem or None
    )


def _embedder_in_use(context: Context) -> tuple[str, str, float]:
    """Its back end, its name, and the share that it has embedded. Nothing is downloaded."""
    table = ("static", BUNDLED_NAME, 1) if context.has_vectors else ("none", "none", 1)
    choice, embeddings = embedder_choice(context.settings), context.services.embeddings
    if not choice or (choice.is_default and not default_model.is_at_hand(choice)):
        return table
    if choice.is_default and not embeddings.has_model_vectors:
        return choice.backend, choice.model, 0

    def in_use(embedder: Embedder) -> tuple[str, str, float]:
        share = embedded_share(embeddings.of(embedder).vectors_of(context.index.catalog))
        return choice.backend, embedder.name, int(share * 100) / 100

    lease = embedder_lease(context.settings)
    return (lease and call_model(context, lease, "the embedding model", in_use)) or table
