"""Find a file's TODOs, decorators and pieces of routing."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from symscout.core.facts import pack
from symscout.core.findings import TODO_TAGS, Decoration, Findings, Todo
from symscout.languages.definitions import Definitions
from symscout.languages.outline import Outline, name_offset
from symscout.languages.route_facts import read_routing
from symscout.languages.route_terms import slot_at
from symscout.languages.spec import LanguageSpec

_LONGEST_TEXT = 240
_TAGS = "|".join(TODO_TAGS)
# A tag opens a line or a sentence, or is followed by a colon. In "a TODO list" it is just a word.
_TODO = re.compile(
    rf"""(?: (?:^\W{{0,80}}? | [.;,)\-]\s+ | \s[(\#/]+\s*) (?<![`.$])(?=(?:{_TAGS})(?![\w`/=]|[-.]\w))
           | \s (?=(?:{_TAGS})(?:\([^()]*\))?:)
           | ^\W{{0,80}}? (?=(?i:(?<=[@\\])(?:todo|fixme)\b | (?:todo|fixme)(?:\([^()]*\))?:)) )
        (?P<tag>\w+) (?:\ ?\((?P<owner>[^()]*)\))? [\s:!\-]* (?P<text>.*)""",
    re.VERBOSE,
)
_ANY_TAG = re.compile(f"{_TAGS}|[Tt]odo|[Ff]ixme|ToDo".encode())
_CLOSER = re.compile(r"""(?:\*/|-->|-\}|\"{3}|'{3})$""")
_DECORATOR_NAME = re.compile(r"\w+(?:(?:\.|::?|\\)\w+)*")


def read_findings(
    root: Node, outline: Outline, definitions: Definitions, spec: LanguageSpec
) -> Findings | None:
    found = (
        list(_todos(outline, definitions)),
        list(_decorations(outline, definitions)),
        read_routing(root, outline, definitions, spec),
    )
    return Findings(*(pack(part) if part else None for part in found)) if any(found) else None


def _todos(outline: Outline, definitions: Definitions) -> Iterator[Todo]:
    source = outline.source
    if not _ANY_TAG.search(source.data):
        return
    documented = [
        (block.comment_start, block.start, definition.slot)
        for block, definition in definitions.of_block.items()
        if block.comment_start < block.start
    ]
    seen = set()
    spans = {node.byte_range for node in outline.nodes("comment") + outline.nodes("doc")}
    for start, end in sorted(spans):
        if not _ANY_TAG.search(source.data, start, end):
            continue
        slot = next((slot for first, last, slot in documented if first <= start < last), None)
        slot = slot or slot_at(outline, definitions, start)
        for line, text in enumerate(source.text(start, end).split("\n"), source.line_at(start)):
            if line not in seen and (match := _TODO.search(text.strip()[: 4 * _LONGEST_TEXT])):
                seen.add(line)
                words = _short(_CLOSER.sub("", match["text"]))
                yield Todo(line, match["tag"].upper(), match["owner"] or "", words, slot)


def _decorations(outline: Outline, definitions: Definitions) -> Iterator[Decoration]:
    source = outline.source
    for start, end in sorted({node.byte_range for node in outline.nodes("decorator")}):
        text, block = source.text(start, end), outline.nest.at(start)
        is_on_symbol = block in definitions.of_block and start < name_offset(block)
        if name := _DECORATOR_NAME.search(text):
            code = "" if is_on_symbol else _code_after(outline, end)
            slot = slot_at(outline, definitions, start)
            yield Decoration(source.line_at(start), name[0], _short(text), slot, code)


def _code_after(outline: Outline, offset: int) -> str:
    """The first line of code from an offset on, up to the end of a parameter."""
    end = min(offset + 2 * _LONGEST_TEXT, len(outline.source.data))
    for line_end in re.compile(rb"[,\n]|$").finditer(outline.source.data, offset, end):
        if code := outline.trivia.signature(offset, line_end.start()):
            return _short(code if "(" in code else code.partition(")")[0])
    return ""


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…"
