"""What the operations that walk the graph have in common."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeVar

from pydantic import Field

from symscout.core import hints
from symscout.core.edges import CONFIDENT, TRUSTED
from symscout.core.errors import invalid_argument
from symscout.core.files import Role
from symscout.core.filters import Filter
from symscout.core.symbols import PASSAGES, Symbol
from symscout.history.activity import commit_counts
from symscout.operations.framework.base import Model
from symscout.operations.framework.text import Line, faint
from symscout.view.context import Context
from symscout.view.lookup import find_implementation
from symscout.view.remote import is_inline_handler

DEEPEST = 50


def depth_field(default: int) -> Any:
    return Field(default=default, ge=1, le=DEEPEST, description="How many steps to follow.")


def find_node(context: Context, argument: str) -> Symbol:
    symbol = find_implementation(context, argument)
    if symbol.kind in PASSAGES and not is_inline_handler(symbol):
        raise invalid_argument(f"{argument} is not one symbol.", "Give a name, or path:line.")
    return symbol


class Use(Protocol):
    @property
    def path(self) -> str: ...

    @property
    def source(self) -> int:
        """The key of the symbol that contains the use."""


U = TypeVar("U", bound=Use)


def admitted_uses(context: Context, only: Filter, uses: Iterable[U]) -> list[U]:
    """The uses that pass a filter. Tests may be written inside a source file, as in Rust."""
    index = context.index
    kept = [use for use in uses if only.admits_file(index.files[use.path])]
    if Role.TEST not in only.hidden:
        return kept
    around = index.symbols_by_key({use.source for use in kept})
    return [use for use in kept if not (use.source in around and around[use.source].is_test)]


def name_in(symbol_id: str) -> str:
    """An id without its path."""
    return symbol_id.partition("::")[2] or "(top level)"


def name_or_path(node_id: str) -> str:
    """As `name_in`, but a file's top level goes by its path."""
    return node_id.partition("::")[2] or node_id


def inside_note(path: str, enclosing: str | None) -> str:
    """The words that name the symbol around a line, or nothing at a file's top level."""
    return f" in {enclosing.removeprefix(f'{path}::')}" if enclosing else ""


def possible_lines(count: int) -> Iterator[Line]:
    if count:
        yield [faint(f"{count} more possible; {hints.argument('min_confidence')} 0 shows them")]


def doubt_of(confidence: float, reason: str) -> str:
    """A note for the edges that a reader should not take on trust."""
    return f"{confidence:g}: {reason}" if confidence < TRUSTED else ""


class WithConfidence(Model):
    confidence: float
    reason: str

    def doubt(self) -> str:
        return f"  ({doubt})" if (doubt := doubt_of(self.confidence, self.reason)) else ""


class ChurnOptions(Model):
    churn: bool = Field(default=False, description="Count each one's recent commits.")
    days: int = Field(default=90, ge=1, le=10_000, description="How far back churn is counted.")

    def commits(self, context: Context, group: Callable[[str], str | None]) -> Counter[str] | None:
        if not self.churn:
            return None
        counts = commit_counts(context.root, self.days, group, context.deadline)
        if counts is None:
            context.warn("There is no git history here, so churn is left out.")
        return counts


class TreeRow(Protocol):
    id: str
    parent: str

    def line(self) -> Line: ...


def tree_lines(root: str, rows: Sequence[TreeRow]) -> Iterator[Line]:
    """Draw each row under its parent's first row. A parent without a row is named instead."""
    children = defaultdict(list)
    firsts: dict[str, TreeRow | None] = {root: None}
    for row in rows:
        children[row.parent].append(row)
        firsts.setdefault(row.id, row)

    def below(parent: str, indent: str) -> Iterator[Line]:
        for row in children.pop(parent, []):
            line = row.line()
            yield [indent, line] if isinstance(line, str) else [indent, *line]
            if firsts[row.id] is row:
                yield from below(row.id, f"{indent}  ")

    yield from below(root, "  ")
    while children:
        parent = next(iter(children))
        yield [faint(f"  under {parent}")]
        yield from below(parent, "    ")


class ConfidenceFilter(Model):
    min_confidence: float = Field(
        default=CONFIDENT, ge=0, le=1, description="Leave out edges that are less sure than this."
    )
