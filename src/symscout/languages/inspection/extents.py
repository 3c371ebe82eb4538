"""Where exactly each of a file's definitions stands. The index knows only their lines."""

import sys
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from tree_sitter import Node

from symscout.core.extents import Layout, Span
from symscout.core.facts import Facts
from symscout.core.symbols import Definition
from symscout.languages.env import entry_spans, env_facts, is_env_file, names_only
from symscout.languages.extraction.extract import extract
from symscout.languages.extraction.scanning import scan
from symscout.languages.inspection.layout import LayoutReader
from symscout.languages.parsing.definitions import Definitions
from symscout.languages.parsing.outline import Outline
from symscout.languages.registry import spec_for
from symscout.languages.spec import LanguageSpec


class Located(NamedTuple):
    """Offsets count characters."""

    definition: Definition
    # Where its doc comment starts, or `start` if it has none.
    top: int
    start: int
    end: int
    layout: Layout = Layout()

    @property
    def span(self) -> Span:
        return Span(self.top, self.start, self.end)

    def holds(self, other: "Located") -> bool:
        """Whether the other is a part of it, and not a neighbour in the same statement."""
        inner_type = self.layout.inner_type
        return (
            self.span.covers(other.start, other.end)
            and (self.start, self.end) != (other.start, other.end)
            and not (inner_type and inner_type.covers(other.start, other.end))
        )


def locate(path: str, text: str) -> list[Located]:
    """All but the implicit ones, also the keys that the outline of a large file leaves out."""
    if is_env_file(path, text):
        spans = entry_spans(text)
        found = env_facts(names_only(text)).definitions
        return [Located(each, spans[each.name][0], *spans[each.name]) for each in found]
    if (spec := spec_for(path, text)) is None:
        return []
    if spec.scanner:
        most = sys.maxsize
        whole = replace(spec.scanner, most_symbols=most, most_levels=100, most_characters=most)
        facts = scan(text, whole)
    else:
        facts = extract(text, spec, partial(_with_extents, character_offsets(text)), path)
    pairs = zip(facts.definitions, facts.extents, strict=False)
    return [Located(definition, *span, layout) for definition, (span, layout) in pairs]


def _with_extents(
    position: Callable[[int], int], outline: Outline, _: Node, spec: LanguageSpec
) -> Facts:
    definitions = Definitions(outline, spec)
    blocks = list(definitions.of_block)
    translation = outline.source.translation

    def in_text(offset: int) -> int:
        return position(translation.origin(offset) if translation else offset)

    reader = LayoutReader(outline, blocks, spec, in_text)
    return Facts(definitions.found, extents=list(map(reader.extent, blocks)))


def character_offsets(text: str) -> Callable[[int], int]:
    """A function from an offset in the text's UTF-8 to one in the text."""
    if text.isascii():
        return int
    starts = [0, *accumulate(len(character.encode(errors="replace")) for character in text)]
    return lambda offset: bisect_left(starts, offset)
