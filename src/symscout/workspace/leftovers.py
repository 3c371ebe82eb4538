"""The code that still has the name of a definition that is gone."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cache

from symscout.core.edges import EdgeKind
from symscout.core.symbols import LABELS, Definition, Kind, Symbol
from symscout.core.words import split_identifier
from symscout.graph.impact import Reach
from symscout.graph.mentions import Mention, Mentions
from symscout.graph.walk import Walker
from symscout.languages.registry import SEMANTICS, spec_for
from symscout.workspace.context import Context
from symscout.workspace.lookup import owners_by_line

# A definition, with the path that it had.
Gone = tuple[str, Definition]

_GRADE = 0.5, "gone, and matched by name"
_COMMENT = re.compile(r'\s*(?://|/\*|[#*] |-- |""")')
_ACCESS = r"(?:\??\.|->|::)"
_SELVES = ("self", "this", "cls", "super")


def leftovers(context: Context, walker: Walker, gone: Sequence[Gone]) -> Iterator[Reach]:
    """No edge leads to what is gone, so these are words that resolve to nothing else."""
    index = context.index
    gone = [(path, definition) for path, definition in gone if _could_be_used(definition)]
    if not (names := {definition.name for _, definition in gone}):
        return
    paths = {index.files_by_id[file].path for file in index.graph.files_mentioning(names)}
    paths |= {path for path, _ in gone}
    mentions = Mentions(index, lambda path: context.text(path) if path in paths else "", names)
    owners = cache(lambda path: owners_by_line(index.symbols_in(path)))
    outside = cache(lambda path: _outside_modules(context, path))
    for path, definition in gone:
        origin = Reach(_as_symbol(path, definition))
        for found in mentions.named(definition.name):
            if not found.targets and _may_mean(context, origin.symbol, found, outside(found.path)):
                user = owners(found.path).get(found.line)
                user = user or walker.nodes([index.file_key(found.path)])[0]
                yield origin.then(user, "still names", found.line, *_GRADE)


def _could_be_used(definition: Definition) -> bool:
    return definition.kind not in {*LABELS, Kind.TEST, Kind.CONSTRUCTOR, Kind.CODE}


def _as_symbol(path: str, gone: Definition) -> Symbol:
    spec, symbol_id = spec_for(path), f"{path}::{gone.qualified_name}{gone.suffix}"
    lines = gone.start_line, gone.end_line, gone.name_line, gone.comment_line
    language = spec.name if spec else ""
    return Symbol(0, symbol_id, path, language, gone.name, gone.qualified_name, gone.kind, *lines)


def _outside_modules(context: Context, path: str) -> set[str]:
    """The names by which a file knows what it imports from outside the repository."""
    edges = context.index.graph.in_file(context.index.file_ids[path])
    return {e.name.rpartition("/")[2] for e in edges if e.kind is EdgeKind.IMPORT and not e.target}


def _may_mean(context: Context, gone: Symbol, mention: Mention, outside: set[str]) -> bool:
    ours = SEMANTICS.get(gone.language)
    theirs = SEMANTICS.get(context.index.files[mention.path].language)
    lines = context.lines(mention.path)
    line = lines[mention.line - 1]
    if not (ours and theirs and ours.family == theirs.family) or _COMMENT.match(line):
        return False
    holder = gone.qualified_name.removesuffix(gone.name).rstrip(".").rpartition(".")[2]
    folder, file_name = posixpath.split(gone.path)
    package = posixpath.basename(folder) or context.workspace.root.name
    homes = {holder} if holder else {package, file_name.partition(".")[0]}
    access = re.search(rf"((?:\w+{_ACCESS})*\w*){_ACCESS}{re.escape(gone.name)}\b", line)
    receivers = re.split(_ACCESS, access[1]) if access else []
    if receivers and receivers[0] in outside - homes:
        return False
    if holder and not (receivers or ours.implicit_self):
        return False
    # A member with a plain name, such as `copy`, needs a receiver that suggests its type.
    if holder and receivers and len(split_identifier(gone.name)) == 1:
        receiver = receivers[-1].strip("_0123456789").lower()
        is_alike = receiver and (receiver in holder.lower() or holder.lower() in receiver)
        if not (is_alike or receiver in _SELVES):
            return False
    is_near = folder == posixpath.dirname(mention.path)
    return is_near or any(home in text for home in homes for text in lines)
