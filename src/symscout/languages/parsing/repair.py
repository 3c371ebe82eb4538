"""Guess what breaks a half-typed file, so that it cannot swallow the definitions around it.

A repair overwrites text with spaces, which keeps every offset and line number. The guesses rest
on brackets, quotes and indentation alone; the parser then says which of them is right.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice

from tree_sitter import Node

_MARKER = re.compile(rb"^(?:<{7}|\|{7}|={7}|>{7})(?: .*|\r)?$", re.MULTILINE)
_NOT_CODE = re.compile(
    # What seems to close a long string, but has a word after it, opens the next one.
    rb"""(?<!\\)(?P<long>"{3}|'{3}|`)(?:(?!(?P=long))(?s:\\.|.))*+(?P=long)(?![A-Za-z])"""
    rb"""|(?!"{3})"(?:\\.|[^"\\\n])*+"|(?P<unclosed>'{3}|["`]).*"""
    # A word after the second quote means two lifetimes or primes, not a string.
    rb"""|'(?:\\.|[^'\\\n]){0,200}+'(?!\w)"""
    rb"""|/\*(?s:.*?)(?:\*/|\Z)|(?://|# ).*"""
)
_BRACKET = re.compile(rb"[][(){}]")
_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_SUSPECTS_OF_A_KIND = 2


def without_conflicts(source: bytes) -> list[bytes]:
    """The source with both sides of each conflict, and with ours alone. Empty if it has none."""
    both, ours = bytearray(source), bytearray(source)
    markers: dict[bytes, re.Match[bytes]] = {}
    for marker in _MARKER.finditer(source):
        markers[marker[0][:1]] = marker
        if marker[0].startswith(b">"):
            if b"<" in markers and b"=" in markers:
                middle = markers.get(b"|", markers[b"="]).start()
                _erase(both, markers[b"<"].span(), (middle, markers[b"="].end()), marker.span())
                _erase(ours, markers[b"<"].span(), (middle, marker.end()))
            markers = {}
    return [] if ours == source else [bytes(both), bytes(ours)]


def without_broken_line(source: bytes, root: Node) -> Iterator[bytes]:
    """The source less each suspect line, or a part of it, or the block that it opens."""
    lines = source.split(b"\n")
    code = _NOT_CODE.sub(_masked, source).split(b"\n")
    kinds = (_open_quotes(source), _unbalanced(code))
    suspects = chain(*(islice(rows, _SUSPECTS_OF_A_KIND) for rows in kinds), _near(root, code))
    for row in dict.fromkeys(suspects):
        end = _block_end(code, row)
        cuts = [(0, end), (0, row + 1)]
        if end > row + 1 and 0 < (brace := code[row].find(b"{") + 1) < len(code[row].rstrip()):
            cuts.insert(0, (brace, row + 1))
        for column, end in dict.fromkeys(cuts):
            erased = b"\n".join(lines[row:end])[column:].translate(_SPACES)
            yield b"\n".join([*lines[:row], lines[row][:column] + erased, *lines[end:]])


def first_error(node: Node) -> list[Node]:
    """The nodes on the way down to the first syntax error."""
    path = [node]
    while broken := next((child for child in path[-1].children if child.has_error), None):
        path.append(broken)
    return path


def loose_brace(root: Node) -> Node | None:
    """The first brace that the parser made up, or for which it found no partner."""
    pending = [root]
    while pending:
        node = pending.pop()
        if node.is_missing and node.type == "}":
            return node
        braces = [c for c in node.children if c.type in ("{", "}")] if node.is_error else []
        if 2 * sum(brace.type == "{" for brace in braces) != len(braces):
            return braces[0]
        pending += [child for child in reversed(node.children) if child.has_error]
    return None


def _masked(match: re.Match[bytes]) -> bytes:
    """A comment becomes spaces. A string keeps its first quote, so that its line is still code."""
    kept = int(match[0][:1] not in b"/#")
    return match[0][:kept] + match[0][kept:].translate(_SPACES)


def _open_quotes(source: bytes) -> Iterator[int]:
    for match in _NOT_CODE.finditer(source):
        if match["unclosed"]:
            yield source.count(b"\n", 0, match.start())


def _unbalanced(code: list[bytes]) -> Iterator[int]:
    """Rows that, by the indentation below them, open a bracket too many or too few."""
    opened: list[tuple[int, int]] = []
    last_row_at: dict[int, int] = {}
    for row, line in enumerate(code):
        if not line.strip():
            continue
        depth = _indent(line)
        while opened and depth + _closes(line) <= opened[-1][1]:
            yield opened.pop()[0]
        if _closes(line) and not (opened and opened[-1][1] == depth):
            yield last_row_at.get(depth, row)
        last_row_at[depth] = row
        for bracket in _BRACKET.findall(line):
            if bracket in b"([{":
                opened.append((row, depth))
            elif opened:
                # A header that runs over several lines is as deep as its first.
                depth = min(depth, opened.pop()[1])
    yield from (row for row, _ in reversed(opened))


def _near(root: Node, code: list[bytes]) -> Iterator[int]:
    """The rows where the first error starts, the one before, and the one that opens its block."""
    path = first_error(root)
    row = min(path[-1].start_point.row, len(code) - 1)
    yield row
    before = [above for above in reversed(range(row)) if code[above].strip()]
    yield from before[:1]
    # A line that closes a block which nothing opened lost the bracket in its header.
    depth = _indent(code[row]) + _closes(code[row])
    yield from islice((above for above in before if _indent(code[above]) < depth), 1)
    for node in reversed(path):
        if node.is_error:
            # The parser leaves what it could not place as bare tokens among finished nodes.
            loose = [child for child in node.children if not child.is_named]
            yield from (child.start_point.row for child in (*loose[-1:], node))


def _block_end(code: list[bytes], row: int) -> int:
    """The row after the lines that are indented under `row`, and after those that close them."""
    depth = _indent(code[row])
    end = row + 1
    for below in range(row + 1, len(code)):
        if code[below].strip():
            if _indent(code[below]) + _closes(code[below]) <= depth:
                break
            end = below + 1
    return end


def _indent(line: bytes) -> int:
    return len(line) - len(line.lstrip())


def _closes(line: bytes) -> bool:
    return line.lstrip().startswith((b")", b"]", b"}"))


def _erase(text: bytearray, *spans: tuple[int, int]) -> None:
    for start, end in spans:
        text[start:end] = text[start:end].translate(_SPACES)
