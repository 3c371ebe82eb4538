"""What one request sees: a single generation of the index, and source checked against it."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import TypeVar

from symscout.core.deadline import Deadline
from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument
from symscout.core.files import FileRecord
from symscout.core.relations import grouped
from symscout.core.settings import Settings
from symscout.core.symbols import CALLABLES, Symbol
from symscout.core.units import split_lines
from symscout.indexer.changes import Changes
from symscout.indexer.reading import verified_text
from symscout.languages.registry import parsing_name
from symscout.storage.snapshot import Snapshot
from symscout.vectors.vector_search import VectorSearch
from symscout.view.graph import Graph, graph_of
from symscout.view.paths import PathLookup
from symscout.view.remote import RemoteCalls
from symscout.view.services import Services
from symscout.view.walk import Walker

T = TypeVar("T")


def vectors_are_off(instead: str) -> SymscoutError:
    return SymscoutError(
        ErrorCode.MODEL_UNAVAILABLE,
        "Vector search is off: embeddings_backend is 'none'.",
        f"Set embeddings_backend to 'static'. {instead}".rstrip(),
    )


class Context:
    def __init__(
        self,
        services: Services,
        settings: Settings,
        index: Snapshot,
        changes: Changes,
        deadline: Deadline,
    ) -> None:
        self.services = services
        self.root = services.indexer.root
        self.settings = settings
        self.index = index
        # The changes that had to be indexed before this request could be answered.
        self.changes = changes
        self.deadline = deadline
        self.warnings: list[str] = []
        self.paths = PathLookup(self.root, index.files, self.warn)
        self._lines: dict[str, list[str]] = {}
        self._lengths: dict[str, int] = {}
        self._callables: dict[str, Mapping[str, list[Symbol]]] = {}

    @property
    def graph(self) -> Graph:
        return graph_of(self.index)

    @cached_property
    def remote(self) -> list[RemoteCalls]:
        return self.services.remote_calls(self.index.own, self.text)

    def walker(self, min_confidence: float) -> Walker:
        return Walker(self.graph, min_confidence, self.deadline, self.remote)

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def file(self, path: str) -> FileRecord:
        """The indexed file that a path argument names."""
        return self.paths.file(path)

    def text(self, path: str) -> str:
        """A file as it is on disk now. If the index lags behind it, the request starts again."""
        self.deadline.check()
        file = self.index.files[path]
        text = verified_text(self.root, file, self.settings.max_file_bytes)
        self._lengths[path] = len(text)
        return text

    def length(self, path: str) -> int:
        """The length of a file's text, in characters."""
        return self._lengths[path] if path in self._lengths else len(self.text(path))

    def lines(self, path: str) -> list[str]:
        if path not in self._lines:
            self._lines[path] = split_lines(self.text(path))
        return self._lines[path]

    def source(self, path: str, start: int, end: int) -> str:
        return "\n".join(self.lines(path)[start - 1 : end])

    def overloads(self, symbol: Symbol) -> list[Symbol]:
        """The functions of its file that have its qualified name."""
        if symbol.path not in self._callables:
            found = self.index.symbols_in(symbol.path)
            self._callables[symbol.path] = grouped(
                (each.qualified_name, each) for each in found if each.kind in CALLABLES
            )
        return self._callables[symbol.path].get(symbol.qualified_name, [])

    def library_symbols(self, steps: tuple[str, ...]) -> list[Symbol]:
        """What a dotted name means in the libraries, for an operation that sees them."""
        return []

    def library_module(self, steps: tuple[str, ...]) -> str | None:
        """The library's file that a module's name means, for an operation that sees libraries."""
        return None

    def parsed(self, read: Callable[[str, str], T], path: str, text: str) -> T:
        """Run a function of `languages` on any text, in a worker in case it hangs or crashes."""
        self.deadline.check()
        file = self.index.files.get(path)
        name = parsing_name(path, file.language, text) if file else path
        if (found := self.services.indexer.in_worker(partial(read, name, text))) is None:
            hint = "See parse_timeout_seconds."
            raise invalid_argument(f"Parsing {path} fails or takes too long.", hint)
        return found[0]

    @property
    def has_vectors(self) -> bool:
        return self.settings.embeddings_backend != "none"

    def require_vectors(self, instead: str = "") -> None:
        """Fail if there are none. `instead` is a sentence on what works without them."""
        if not self.has_vectors:
            raise vectors_are_off(instead)

    def vector_search(self, text: str) -> VectorSearch:
        return self.services.embeddings.vector_search(self, text)
