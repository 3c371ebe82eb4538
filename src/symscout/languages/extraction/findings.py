"""Find a file's TODOs, decorators, pieces of routing and HTTP requests."""

import re
from collections.abc import Iterator
from typing import Final

from tree_sitter import Node

from symscout.core.findings import TODO_TAGS, Decoration, Findings, Todo, pack_findings
from symscout.languages.frameworks.routing import read_routing
from symscout.languages.http.calls import read_http
from symscout.languages.parsing.definitions import Definitions
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.source import Source, key_of, span_of, truncated
from symscout.languages.spec import LanguageSpec

_LONGEST_TEXT: Final = 240
# Lines of other decorators that may stand between one and its code.
_MOST_STACKED: Final = 40
_MARGIN: Final = " \t/*#-!;%"
_TAGS: Final = "|".join(TODO_TAGS)
# A tag opens a line or a sentence, or is followed by a colon. In "a TODO list" it is just a word.
_TODO: Final = re.compile(
    rf"""(?: (?:^\W{{0,80}}? | [.;,)\-]\s+ | \s[(\#/]+\s*) (?<![`.$])
             (?=(?:{_TAGS})(?![\w`/=]|[-.]\w))
           | \s (?=(?:{_TAGS})(?:\([^()]*\))?:)
           | ^\W{{0,80}}? (?=(?i:(?<=[@\\])(?:todo|fixme)\b | (?:todo|fixme)(?:\([^()]*\))?:)) )
        (?P<tag>\w+) (?:\ ?\((?P<owner>[^()]*)\))? [\s:!\-]* (?P<text>.*)""",
    re.VERBOSE,
)
_SPELLINGS: Final = [tag.encode() for tag in (*TODO_TAGS, "Todo", "todo", "ToDo", "Fixme", "fixme")]
_LOWER_TAGS: Final = [tag.lower() for tag in TODO_TAGS]
_CLOSER: Final = re.compile(r"""(?:\*/|-->|-\}|\"{3}|'{3})$""")
_ENDED: Final = re.compile(rf"[.!?]$|{_CLOSER.pattern}")
_DECORATOR_NAME: Final = re.compile(r"\w+(?:(?:\.|::?|\\)\w+)*")


def read_findings(
    root: Node, outline: Outline, definitions: Definitions, spec: LanguageSpec
) -> Findings | None:
    found = (
        list(_todos(outline, definitions)),
        list(_decorations(outline, definitions)),
        read_routing(root, outline, definitions, spec),
        read_http(outline, definitions, spec),
    )
    packed = [pack_findings(part) if part else None for part in found]
    return Findings(*packed) if any(found) else None


def _todos(outline: Outline, definitions: Definitions) -> Iterator[Todo]:
    source = outline.source
    if not any(tag in source.data for tag in _SPELLINGS):
        return
    documented = [
        (block.comment_start, block.start, definition.slot)
        for block, definition in definitions.of_block.items()
        if block.comment_start < block.start
    ]
    # For each line with a comment: where that starts, and its text on the line.
    lines: dict[int, tuple[int, str]] = {}
    for start, end in _tagged_comments(outline):
        texts = source.text(start, end).rstrip().split("\n")
        for line, text in enumerate(texts, source.line_at(start)):
            first, earlier = lines.get(line, (max(start, source.line_starts[line - 1]), ""))
            lines[line] = first, f"{earlier} {text}".strip()[: 4 * _LONGEST_TEXT]
    for line, (start, text) in lines.items():
        if _has_tag(text) and (match := _TODO.search(text)):
            slot = next((slot for first, last, slot in documented if first <= start < last), None)
            words = _sentence(source, match["text"], lines, line)
            # A comment after a definition's last line of code is about that code.
            code_end = source.trimmed_end(source.line_starts[line - 1], start)
            slot = slot or definitions.slot_at(start if source.starts_line(start) else code_end - 1)
            yield Todo(line, match["tag"].upper(), match["owner"] or "", words, slot)


def _tagged_comments(outline: Outline) -> list[tuple[int, int]]:
    """The spans in each run of comments on adjacent lines that may hold a tag."""
    data = outline.source.data
    runs: list[list[tuple[int, int]]] = []
    reach = 0
    for key in sorted({key_of(node) for node in outline.nodes("comment") + outline.nodes("doc")}):
        start, end = span_of(key)
        if not runs or data.count(b"\n", reach, start) > 1:
            runs.append([])
        runs[-1].append((start, end))
        reach = max(reach, end)
    return [
        span
        for run in runs
        if _has_tag(outline.source.text(run[0][0], max([end for _, end in run])))
        for span in run
    ]


def _has_tag(text: str) -> bool:
    lowered = text.lower()
    return any(tag in lowered for tag in _LOWER_TAGS)


def _sentence(source: Source, text: str, lines: dict[int, tuple[int, str]], line: int) -> str:
    """A TODO's text runs on through the comment lines below it, until its sentence ends."""
    while len(text) < _LONGEST_TEXT and not _ENDED.search(text) and (line := line + 1) in lines:
        start, following = lines[line]
        words = following.lstrip(_MARGIN)
        if not words[:1].isalnum() or not source.starts_line(start) or _TODO.search(following):
            break
        text += f" {words}"
    return _short(_CLOSER.sub("", text))


def _decorations(outline: Outline, definitions: Definitions) -> Iterator[Decoration]:
    source = outline.source
    for start, end in sorted({node.byte_range for node in outline.nodes("decorator")}):
        text, block = source.text(start, end), outline.nest.at(start)
        is_on_symbol = block in definitions.of_block and start < block.name_offset
        if name := _DECORATOR_NAME.search(text):
            code = "" if is_on_symbol else _code_after(outline, end)
            slot = definitions.slot_at(start)
            yield Decoration(source.line_at(start), name[0], _short(text), slot, code)


def _code_after(outline: Outline, offset: int) -> str:
    """The first line of code from an offset on, or the parameter that starts there."""
    source, code = outline.source, ""
    first = source.line_at(offset)
    for end in source.line_starts[first : first + _MOST_STACKED]:
        if code := outline.trivia.signature(offset, end - 1):
            break
    depth = 0
    for mark in re.finditer(r"[(\[{<,]|(?<![-=])[)\]}>]", code):
        if not depth and mark[0] in ",)":
            return code[: mark.start()]
        depth += (mark[0] in "([{<") - (mark[0] in ")]}>")
    return code or "(nothing)"


def _short(text: str) -> str:
    return truncated(" ".join(text.split()), _LONGEST_TEXT)
