"""The code that still has the name of a definition that is gone."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from symscout.analysis.impact.reach import Reach
from symscout.analysis.liveness.mentions import Mentions
from symscout.core.edges import EdgeKind
from symscout.core.symbols import LABELS, Definition, Kind, Symbol
from symscout.core.words import split_identifier
from symscout.languages.lexing import without_prose
from symscout.languages.registry import SEMANTICS, spec_for
from symscout.view.context import Context
from symscout.view.lookup import owners_by_line
from symscout.view.walk import Walker

# A definition, with the path that it had.
RemovedDefinition = tuple[str, Definition]

_GRADE = 0.5, "gone, and matched by name"
_ACCESS = r"(?:\??\.|->|::)"
_LONGEST_CHAIN = 200
_SELVES = ("self", "this", "cls", "super")


def stale_names(
    context: Context, walker: Walker, gone: Sequence[RemovedDefinition]
) -> Iterator[Reach]:
    """Find words that name a removed definition and resolve to nothing else.

    No edge leads to what is gone, so the graph cannot show them.
    """
    index = context.index
    gone = [(path, definition) for path, definition in gone if _could_be_used(definition)]
    if not (names := {definition.name for _, definition in gone}):
        return
    paths = {index.files_by_id[file].path for file in index.graph.files_mentioning(names)}
    paths |= {path for path, _ in gone}
    mentions = Mentions(index, lambda path: context.text(path) if path in paths else "", names)
    readers = {path: _Reader(context, path) for path in paths}
    for path, definition in gone:
        origin = Reach(_as_symbol(path, definition))
        for found in mentions.named(definition.name):
            reader = readers[found.path]
            if not found.targets and reader.may_mean(origin.symbol, found.line):
                user = reader.owners.get(found.line)
                user = user or walker.nodes([index.file_key(found.path)])[0]
                yield origin.then(user, "still names", found.line, *_GRADE)


def _could_be_used(definition: Definition) -> bool:
    return definition.kind not in {*LABELS, Kind.TEST, Kind.CONSTRUCTOR, Kind.CODE}


def _as_symbol(path: str, gone: Definition) -> Symbol:
    spec, symbol_id = spec_for(path), gone.id_in(path)
    lines = gone.start_line, gone.end_line, gone.name_line, gone.comment_line
    language = spec.name if spec else ""
    return Symbol(0, symbol_id, path, language, gone.name, gone.qualified_name, gone.kind, *lines)


class _Reader:
    """One file that has such a name."""

    def __init__(self, context: Context, path: str) -> None:
        self._context = context
        self._path = path

    @cached_property
    def owners(self) -> dict[int, Symbol]:
        return owners_by_line(self._context.index.symbols_in(self._path))

    @property
    def _language(self) -> str:
        return self._context.index.files[self._path].language

    @cached_property
    def _code(self) -> list[str]:
        return without_prose(self._context.text(self._path), self._language).split("\n")

    @cached_property
    def _outside(self) -> set[str]:
        """The names of what it imports from outside the repository."""
        edges = self._context.index.edges_in(self._path)
        imports = (edge for edge in edges if edge.kind is EdgeKind.IMPORT and not edge.target)
        return {edge.name.rpartition("/")[2] for edge in imports}

    def may_mean(self, gone: Symbol, number: int) -> bool:
        ours, theirs = SEMANTICS.get(gone.language), SEMANTICS.get(self._language)
        if not (ours and theirs and ours.family == theirs.family):
            return False
        if gone.name not in (line := self._code[number - 1]):
            return False
        holder = gone.owner_name
        folder, file_name = posixpath.split(gone.path)
        package = posixpath.basename(folder) or self._context.root.name
        homes = {holder} if holder else {package, file_name.partition(".")[0]}
        receivers = _receivers(line, gone.name)
        if receivers and receivers[0] in self._outside - homes:
            return False
        if holder and not (
            _suits(receivers[-1], holder, gone) if receivers else ours.implicit_self
        ):
            return False
        is_near = folder == posixpath.dirname(self._path)
        return is_near or any(home in text for home in homes for text in self._code)


def _receivers(line: str, name: str) -> list[str]:
    """For `a.b.name`, `a` and `b`. One that is not a name, as in `f().name`, is empty."""
    if not (access := re.search(rf"{_ACCESS}{re.escape(name)}\b", line)):
        return []
    before = line[max(access.start() - _LONGEST_CHAIN, 0) : access.start()]
    return re.split(_ACCESS, re.split(r"[^\w.?:>-]", before)[-1])


def _suits(receiver: str, holder: str, member: Symbol) -> bool:
    """A member with a plain name, such as `copy`, needs a receiver that suggests its type."""
    receiver, holder = receiver.strip("_0123456789").lower(), holder.lower()
    is_alike = bool(receiver) and (receiver in holder or holder in receiver)
    return is_alike or receiver in _SELVES or len(split_identifier(member.name)) > 1
