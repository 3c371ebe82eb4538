"""Which definitions differ between two versions of a file."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from symscout.core.relations import grouped
from symscout.core.symbols import CALLABLES, Definition, Kind

Verb = Literal["added", "removed", "modified", "renamed", "moved"]

# Definitions that are shorter than this are too often alike by chance.
_FEWEST_LINES_TO_MATCH = 3


class Version(NamedTuple):
    path: str
    lines: Sequence[str] = ()
    definitions: Sequence[Definition] = ()


class Part(NamedTuple):
    """A definition, or with no name the lines that lie outside all of them."""

    path: str
    definition: Definition
    # Of its own code, less its name and indentation: equal if it was only renamed or moved.
    fingerprint: bytes
    size: int
    is_local: bool

    @property
    def id(self) -> str:
        name = self.definition.qualified_name
        return f"{self.path}::{name}{self.definition.suffix}" if name else self.path


class SymbolChange(NamedTuple):
    verb: Verb
    # As it is after the change; a removed one, as it was.
    part: Part
    before: Part | None = None
    # Of its own lines: those of the definitions inside it count for them, and blank ones for none.
    lines_added: int = 0
    lines_removed: int = 0


class _Text(NamedTuple):
    definition: Definition
    lines: tuple[str, ...]
    version: Version
    numbers: tuple[int, ...]

    def part(self) -> Part:
        definition = self.definition
        comment = self.version.lines[definition.comment_line - 1 : definition.start_line - 1]
        code = self.lines[sum(bool(line.strip()) for line in comment) :]
        name = rf"\b{re.escape(definition.name)}\b"
        nameless = re.sub(name, "", "\n".join(map(str.strip, code)), count=1)
        digest = hashlib.sha256(nameless.encode(errors="replace")).digest()
        parent = None if definition.parent is None else self.version.definitions[definition.parent]
        is_local = parent is not None and parent.kind in CALLABLES
        return Part(self.version.path, definition, digest, len(code), is_local)


# Overloads are numbered in order, so one that is inserted would shift the ids of the rest.
_MATCHES: tuple[Callable[[_Text], Hashable], ...] = (
    lambda text: (text.definition.qualified_name, text.lines),
    lambda text: (text.definition.qualified_name, text.definition.signature),
    lambda text: (text.definition.qualified_name, text.definition.is_stub),
    lambda text: text.definition.qualified_name,
)


def compare(old: Version, new: Version) -> list[SymbolChange]:
    """In order of line, with the removed ones last."""
    before, after = list(_texts(old)), list(_texts(new))
    changes = []
    for key in _MATCHES:
        waiting = grouped((key(text), text) for text in before)
        unmatched = []
        for text in after:
            if not (partners := waiting.get(key(text))):
                unmatched.append(text)
            elif (partner := partners.pop(0)).lines != text.lines:
                kept = Indel.similarity(partner.lines, text.lines) // 2
                counts = len(text.lines) - kept, len(partner.lines) - kept
                changes.append(SymbolChange("modified", text.part(), partner.part(), *counts))
        before, after = [text for texts in waiting.values() for text in texts], unmatched
    changes += [SymbolChange("added", t.part(), lines_added=len(t.lines)) for t in after]
    changes += [SymbolChange("removed", t.part(), lines_removed=len(t.lines)) for t in before]
    return sorted(changes, key=lambda c: (c.verb == "removed", c.part.definition.start_line))


def _texts(version: Version) -> Iterator[_Text]:
    inner: defaultdict[int | None, set[int]] = defaultdict(set)
    written = [(i, d) for i, d in enumerate(version.definitions) if not d.is_implicit]
    for _, definition in written:
        inner[definition.parent].update(_span(definition))
    # A member may stand outside its parent's lines, as a Go method does.
    inner[None] = set().union(*inner.values())

    def own(definition: Definition, span: range, others: set[int]) -> _Text:
        numbered = enumerate(
            map(str.rstrip, version.lines[span.start - 1 : span.stop - 1]), span.start
        )
        lines = {number: line for number, line in numbered if line and number not in others}
        return _Text(definition, tuple(lines.values()), version, tuple(lines))

    end = len(version.lines)
    outside = own(Definition("", "", Kind.CODE, 1, end, 1, 1), range(1, end + 1), inner[None])
    if outside.lines:
        yield outside
    for position, definition in written:
        yield own(definition, _span(definition), inner[position] - {definition.name_line})


def own_lines(version: Version) -> dict[str, Sequence[tuple[int, str]]]:
    """By id, the numbered lines by which each definition is compared."""
    return {t.part().id: list(zip(t.numbers, t.lines, strict=True)) for t in _texts(version)}


def _span(definition: Definition) -> range:
    return range(definition.comment_line, definition.end_line + 1)


def follow_moves(changes: Sequence[SymbolChange]) -> list[SymbolChange]:
    """A definition that is removed, and added once with the same text, was renamed or moved."""
    ends: defaultdict[tuple[Verb, Hashable], list[SymbolChange]] = defaultdict(list)
    for change in changes:
        if change.verb in ("added", "removed") and change.part.definition.name:
            ends[change.verb, _identity(change.part)].append(change)
    arrivals, departures = {}, set()
    for (verb, identity), added in ends.items():
        removed = ends.get(("removed", identity), [])
        if verb == "added" and len(added) == len(removed) == 1:
            new, old = added[0].part, removed[0].part
            is_moved = new.definition.name == old.definition.name
            arrivals[id(added[0])] = SymbolChange("moved" if is_moved else "renamed", new, old)
            departures.add(id(removed[0]))
    return [arrivals.get(id(change), change) for change in changes if id(change) not in departures]


def _identity(part: Part) -> Hashable:
    name = part.definition.qualified_name if part.size < _FEWEST_LINES_TO_MATCH else ""
    return part.fingerprint, name
