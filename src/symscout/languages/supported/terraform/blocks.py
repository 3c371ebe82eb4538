"""Find HCL's top-level blocks, and the addresses that their expressions name."""

import re
from collections.abc import Iterator

from symscout.core import expressions as x
from symscout.core.edges import EdgeKind
from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.symbols import Kind
from symscout.languages.scanner import Entry, Reference, Scanned, named
from symscout.languages.semantics import words

_NAME = r"[^\W\d][\w-]*+"
_CODE = lazy_pattern(
    r"\#.*|//.*|/\*(?s:.*?)(?:\*/|\Z)|(?P<open>[{(\[])|(?P<close>[})\]])|(?P<quote>\")"
    rf"|<<-?(?P<heredoc>{_NAME})(?=\r?\n)"
    rf"|(?<![\w.-])(?P<address>{_NAME}(?:\.{_NAME})++)|(?P<word>{_NAME})|(?P<line>\n)"
)
_INTERPOLATION = r"\$\$\{|%%\{|(?P<open>[$%]\{)"
_STRING = lazy_pattern(rf'\\.|{_INTERPOLATION}|(?P<close>["\n])')
_HEREDOC = lazy_pattern(rf"{_INTERPOLATION}|^[ \t]*+(?P<close>{_NAME})(?=\r?$)", re.MULTILINE)
_HEAD = lazy_pattern(rf'(?:[ \t]*+(?:"[^"\n]*+"|{_NAME})){{1,5}}(?=[ \t]*+\{{)')
_LABEL = lazy_pattern(rf'"([^"\n]*)"|({_NAME})')
_ASSIGNS = lazy_pattern(r"[ \t]*+=(?!=)")
_LITERAL = lazy_pattern(r'[ \t]*+=[ \t]*+"([^"$\n]*)"')
_OUTPUT = lazy_pattern(rf"(?:\[[^][\n]*+\]|\.\*|\.\d+)?\.({_NAME})")
# By a block's type: its kind, and what comes before its labels in its address.
_BLOCKS = {
    "resource": (Kind.STRUCT, ""),
    "data": (Kind.STRUCT, "data"),
    "ephemeral": (Kind.STRUCT, "ephemeral"),
    "module": (Kind.VARIABLE, "module"),
    "variable": (Kind.VARIABLE, "var"),
    "output": (Kind.CONSTANT, "output"),
}
_STEPS = {"data": 3, "ephemeral": 3, "local": 2, "module": 2, "var": 2}
_NOT_INPUTS = words("count depends_on for_each providers source version")


def scan_blocks(text: str) -> Iterator[Scanned]:
    block: _Block | None = None
    for token, depth in _tokens(text):
        if block:
            yield from block.take(token, depth)
            if token.lastgroup == "close" and not depth:
                yield from block.inputs()
                block = None
        elif token.lastgroup == "word" and not depth and (head := _HEAD.match(text, token.start())):
            block = _Block(head)
            yield from filter(None, [block.entry])
        elif token.lastgroup == "address":
            yield from _references(token)


def _tokens(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Those of code, also inside strings, each with the number of brackets around it."""
    # What ends each open stretch: a bracket (as nothing), a quote, or a heredoc's marker.
    ends: list[str] = []
    position = 0
    while True:
        end = ends[-1] if ends else ""
        pattern = _CODE if not end else _STRING if end == '"' else _HEREDOC
        if not (token := pattern.search(text, position)):
            return
        position, kind = token.end(), token.lastgroup
        if kind == "close" and ends and (pattern is not _HEREDOC or token[kind] == end):
            ends.pop()
        if pattern is _CODE and kind:
            yield token, len(ends)
        if kind in ("open", "quote", "heredoc"):
            ends.append("" if kind == "open" else token[kind])


class _Block:
    def __init__(self, head: re.Match[str]) -> None:
        self._type, *labels = (quoted or bare for quoted, bare in _LABEL.findall(head[0]))
        kind, prefix = _BLOCKS.get(self._type, (Kind.BLOCK, self._type))
        *owners, name = filter(None, (prefix, *labels)) if any(labels) else (self._type,)
        self.entry: Entry | None = None
        if self._type != "locals":
            kind = kind if any(labels) else Kind.BLOCK
            self.entry = Entry(kind, name, *head.span(), None, head[0], ".".join(owners))
        # The local value that is being read, and the arguments of a module.
        self._local: Entry | None = None
        self._arguments: list[re.Match[str]] = []
        self._source = ""

    def take(self, token: re.Match[str], depth: int) -> Iterator[Scanned]:
        text, kind = token.string, token.lastgroup
        if self.entry:
            self.entry.end = token.end()
        if self._local and (not depth or (kind == "line" and depth == 1)):
            self._local.end = self._local.start + len(
                text[self._local.start : token.start()].rstrip()
            )
            self._local = None
        if kind == "address":
            yield from _references(token)
        elif kind == "word" and depth == 1 and _ASSIGNS.match(text, token.end()):
            self._arguments.append(token)
            if self._type == "locals":
                self._local = Entry(Kind.CONSTANT, token[0], *token.span(), None, container="local")
                yield self._local
            elif token[0] == "source" and (source := _LITERAL.match(text, token.end())):
                self._source = source[1]

    def inputs(self) -> Iterator[Reference]:
        """A module's arguments set its variables."""
        if self.entry and self._type == "module" and self._source:
            self.entry.type = module = (x.MODULE, self._source)
            for name in self._arguments if self._source.startswith(".") else ():
                if name[0] not in _NOT_INPUTS:
                    variable = (x.MEMBER, module, f"var.{name[0]}", x.WANT_ANY)
                    yield Reference(EdgeKind.WRITE, name[0], name.start(), variable)


def _references(token: re.Match[str]) -> Iterator[Reference]:
    steps = token[0].split(".")
    # A resource's type starts with its provider and an underscore. `each.key` is no address.
    count = _STEPS.get(steps[0], 2 * ("_" in steps[0]))
    if not 0 < count <= len(steps):
        return
    address, name = ".".join(steps[:count]), steps[count - 1]
    end = token.start() + len(address)
    yield Reference(EdgeKind.READ, name, end - len(name), named(address))
    if steps[0] == "module" and (output := _OUTPUT.match(token.string, end)):
        target = (x.MEMBER, named(address), f"output.{output[1]}", x.WANT_ANY)
        yield Reference(EdgeKind.READ, output[1], output.start(1), target)
