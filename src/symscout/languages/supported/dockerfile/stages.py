"""Find a Dockerfile's stages and build arguments, and their uses."""

import re
from collections.abc import Iterator

from symscout.core import expressions as x
from symscout.core.edges import EdgeKind
from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.symbols import Kind
from symscout.languages.scanner import Entry, Reference, Scanned, named

# Comments and blank lines may stand between the lines of one instruction.
_INSTRUCTION = lazy_pattern(
    r"^[ \t]*+(?P<word>[A-Za-z]++)(?:[\\`][ \t\r]*+\n(?:[ \t\r]*+(?:#.*)?\n)*+|.)*+", re.MULTILINE
)
_HEREDOC = lazy_pattern(r"""(?<![<(\w])<<-?["']?([A-Za-z_]\w*)""")
_FROM = lazy_pattern(r"(?i)(?:[\s\\]++--\S++)*+[\s\\]++(\S++)(?:[\s\\]++as[\s\\]++([\w.-]+))?")
_STAGE = lazy_pattern(r"(?:--|,)from=[\"']?([\w.-]++)(?![:/@])")
_ARGUMENT = lazy_pattern(r"""\s([A-Za-z_]\w*+)(?:=(?:"[^"\n]*+"|\S)*+)?""")
_VARIABLE = lazy_pattern(r"\$\{?([A-Za-z_]\w*)")


def scan_stages(text: str) -> Iterator[Scanned]:
    stage: Entry | None = None
    stages: dict[str, Entry] = {}
    arguments: set[str] = set()
    count = 0
    for word, start, after, end in _instructions(text):
        uses = list(_STAGE.finditer(text, after, end))
        if word == "FROM" and (head := _FROM.match(text, after, end)):
            yield from _stage_references([head], stages)
            stage = Entry(Kind.FUNCTION, head[2] or str(count), start, end, None)
            stages[stage.name.lower()] = stages[str(count)] = stage
            count += 1
            yield stage
        elif stage:
            stage.end = end
        yield from _stage_references(uses, stages)
        names = list(_VARIABLE.finditer(text, after, end))
        for declared in _ARGUMENT.finditer(text, after, end) if word == "ARG" else ():
            if stage:
                names.append(declared)
            elif declared[1] not in arguments:
                arguments.add(declared[1])
                yield Entry(Kind.VARIABLE, declared[1], start, end, None)
        for name in (name for name in names if name[1] in arguments):
            yield Reference(EdgeKind.READ, name[1], name.start(1), named(name[1]))


def _stage_references(uses: list[re.Match[str]], stages: dict[str, Entry]) -> Iterator[Reference]:
    """Any other name is an image's."""
    for use in uses:
        if stage := stages.get(use[1].lower()):
            yield Reference(EdgeKind.CALL, use[1], use.start(1), named(stage.name, x.WANT_CALLABLE))


def _instructions(text: str) -> Iterator[tuple[str, int, int, int]]:
    """The keyword of each, where that starts and ends, and the end of the whole."""
    end = 0
    while found := _INSTRUCTION.search(text, end):
        end = found.start() + len(found[0].rstrip())
        for marker in _HEREDOC.findall(found[0]):
            closing = re.compile(rf"^\t*{marker}(?=\r?$)", re.MULTILINE).search(text, end)
            end = closing.end() if closing else len(text.rstrip())
            if not closing:
                break
        yield found["word"].upper(), *found.span("word"), end
