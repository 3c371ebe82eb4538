"""Read other registered repositories during a request about one.

A request holds its own repository's lock, and must not wait for another's meanwhile. So one that
turns out to need another repository ends, has that one's index refreshed, and starts again. It
then reads that index through a connection of its own, which takes no lock.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NoReturn, TypeVar

from symscout.core.edges import Edge
from symscout.core.errors import (
    ErrorCode,
    SymscoutError,
    first_few,
    nearest_few,
    suggestion,
    unavailable,
)
from symscout.core.symbols import LABELS, POSITION_BITS
from symscout.indexer.reading import StaleFileError, verified_bytes, verified_text
from symscout.multirepo.known_paths import known_paths
from symscout.multirepo.published.labels import Label
from symscout.multirepo.repository_registry import labels_of
from symscout.multirepo.request_scope import RequestScope
from symscout.storage.registrations import Registration
from symscout.storage.snapshot import Snapshot
from symscout.view.context import Context

T = TypeVar("T")

# It stands in a citation where a library's version would: `werkzeug@repo/src/werkzeug/http.py`.
CHECKOUT = "repo"
# Each repository's file ids are moved to a range of their own, above those of libraries.
_FIRST_ID, _ID_BITS = 1 << 37, 30
_MOST_REFRESHES = 5


def is_checkout(path: str) -> bool:
    """Whether a path or an id has the form of a registered repository's citations."""
    return path.partition("/")[0].endswith(f"@{CHECKOUT}") and "/" in path


@dataclass(frozen=True, eq=False)
class OtherRepository:
    """Its `index` has its own paths and keys. `cite` and `offset` turn them into the request's."""

    registration: Registration
    # What its citations start with.
    name: str
    index: Snapshot
    # What is added to its keys.
    offset: int
    max_file_bytes: int
    # Starts the request again, after a refresh.
    restart: Callable[[], NoReturn]
    # For a published repository, its commit.
    version: str = CHECKOUT

    def cite(self, path: str) -> str:
        return f"{self.name}@{self.version}/{path}"

    def own_path(self, cited: str) -> str:
        return cited.removeprefix(self.cite(""))

    def lacking(self, cited: str) -> SymscoutError:
        """The error for a citation that leads to none of its files."""
        path, name = self.own_path(f"{cited}/").strip("/"), self.cite("").rstrip("/")
        files = {each.lower(): self.cite(each) for each in self.index.files}
        near = [files[each] for each in nearest_few(path, files)]
        message = f"No file {path!r:.300} in {name}." if path else f"{name} is not a file."
        return SymscoutError(ErrorCode.NOT_FOUND, message, suggestion(near), near)

    def has_key(self, key: int) -> bool:
        return 0 <= key - self.offset < 1 << (_ID_BITS + POSITION_BITS)

    def cite_edge(self, edge: Edge) -> Edge:
        return replace(
            edge,
            source=edge.source + self.offset,
            target=edge.target and edge.target + self.offset,
            via=edge.via and edge.via + self.offset,
            path=self.cite(edge.path),
        )

    def data(self, path: str) -> bytes:
        return self._checked(verified_bytes, path)

    def text(self, path: str) -> str:
        return self._checked(verified_text, path)

    def _checked(self, read: Callable[..., T], path: str) -> T:
        try:
            return read(self.registration.root, self.index.files[path], self.max_file_bytes)
        except StaleFileError:
            self.restart()


class OtherRepositories:
    """It lasts for one request, and costs nothing unless that asks for another repository."""

    def __init__(
        self, scope: RequestScope, root: Path, cited: Mapping[Registration, Label] | None = None
    ) -> None:
        """`cited` has the copies of the published repositories that the request's paths name."""
        self.scope, self.root = scope, root
        self._cited = cited or {}
        # None for one that cannot be read.
        self._opened: dict[Registration, OtherRepository | None] = {}
        self._wanted: dict[Registration, None] = {}
        self._refreshes = Counter[Registration]()

    @cached_property
    def _all(self) -> list[Registration]:
        return self.scope.registered.all()

    @cached_property
    def registered(self) -> list[Registration]:
        """All but the request's own, and but any whose folder is gone."""
        return [known for known in self._all if known.root != self.root and known.root.is_dir()]

    @cached_property
    def _names(self) -> dict[Registration, str]:
        """A folder's name, or the repository's id if that would not tell it from another."""
        labels = labels_of(self._all)
        return {
            known: known.name if labels[known] == known.name and "@" not in known.name else known.id
            for known in self.registered
        }

    def paths_of(self, known: Registration) -> frozenset[str]:
        """A hint at its files, to decide whether it is worth opening. It is not indexed for it."""
        return known_paths(known.root, self.scope.registered.store_of(known))

    def is_indexed(self, known: Registration) -> bool:
        return self.scope.registered.store_of(known).exists()

    @cached_property
    def indexed(self) -> list[Registration]:
        """For a search of them all, which is not worth a first index. It names those left out."""
        if lacking := [known.name for known in self.registered if not self.is_indexed(known)]:
            self.scope.warn(
                f"Not looked in, since they have no index yet: {first_few(lacking)}. "
                "`symscout index` in each makes one."
            )
        return list(filter(self.is_indexed, self.registered))

    def open(self, wanted: Iterable[Registration]) -> list[OtherRepository]:
        """Those that can be read. Ask for all at once, since the request may have to restart."""
        wanted = list(wanted)
        if missing := [known for known in wanted if known not in self._opened]:
            self._restart(missing)
        return [other for known in wanted if (other := self._opened[known])]

    def holding(self, path: str) -> OtherRepository | None:
        """The one that a citation leads into."""
        name, cited, _ = path.partition(f"@{CHECKOUT}/")
        named = [k for k, known_as in self._names.items() if known_as == name] if cited else []
        named += [copy for copy, label in self._cited.items() if path.startswith(f"{label}/")]
        return next(iter(self.open(named)), None)

    def ids_named(self, name: str) -> list[str]:
        """The cited ids of the code that has a bare or qualified name in those with an index."""
        return [
            other.cite(symbol.id)
            for other in self.open(self.indexed)
            for symbol in other.index.symbols_named([name.rpartition(".")[2]])
            if symbol.kind not in LABELS and f".{symbol.qualified_name}".endswith(f".{name}")
        ]

    def with_key(self, key: int) -> OtherRepository | None:
        return next((each for each in self._opened.values() if each and each.has_key(key)), None)

    def answer(self, attempt: Callable[[], T]) -> T:
        """Make attempts at the request, until one needs no repository that is not yet open."""
        with ExitStack() as held:
            while True:
                try:
                    answer = attempt()
                    if not self._wanted:
                        return answer
                except SymscoutError:
                    if not self._wanted:
                        raise
                for known in self._wanted:
                    self._opened[known] = self._refreshed(known, held)
                self._wanted.clear()

    def _restart(self, wanted: Iterable[Registration]) -> NoReturn:
        self._wanted.update(dict.fromkeys(wanted))
        raise unavailable("The request must start again, with another repository open.")

    def _refreshed(self, known: Registration, held: ExitStack) -> OtherRepository | None:
        scope = self.scope
        self._refreshes[known] += 1
        if self._refreshes[known] > _MOST_REFRESHES:
            scope.leave_out(known, "its files keep changing.")
            return None
        if (context := scope.visit(known, lambda context: context)) is None:
            return None
        for warning in [] if scope.is_fresh else context.warnings:
            scope.warn(f"{known.name}: {warning}")
        opened = held.enter_context(scope.repository_cache.use(known.root, context.settings))
        index = None
        with suppress(SymscoutError):
            index = held.enter_context(opened.workspace.store.reading_apart())
        if index is None:
            return self._refreshed(known, held)
        first_id = _FIRST_ID + ([*self.registered, *self._cited].index(known) << _ID_BITS)
        name, version = self._cited.get(known) or (self._names[known], CHECKOUT)
        return OtherRepository(
            known,
            name,
            index,
            first_id << POSITION_BITS,
            context.settings.max_file_bytes,
            lambda: self._restart([known]),
            version,
        )


class ContextWithOthers(Context):
    """Its paths and keys may be those of other registered repositories."""

    others: OtherRepositories
