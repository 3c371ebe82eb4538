"""Let the grammar read the `#else` and `#elif` branches that it would pass over.

That is safe where every branch holds whole statements, members or list items. Branches that are
alternative halves of one, such as two heads for a class, would not parse side by side.
"""

from dataclasses import dataclass, field

from symscout.core.lazy_patterns import lazy_pattern

_DIRECTIVE = lazy_pattern(rb"(?:\xef\xbb\xbf)?\s*#\s*(\w*)")
_NOT_CODE = lazy_pattern(rb'"(?:\\.|[^"\\])*+"?|\'\\?.\'|//.*')
# What may be written only once in its place.
_SINGLE = lazy_pattern(rb"(?:else|finally|namespace)\b|=")
_BOUNDARIES = b";{},]"


@dataclass
class _Conditional:
    # Of the brackets around it.
    depth: int
    is_whole: bool
    # The indexes of the lines that start its later branches.
    branches: list[int] = field(default_factory=list)
    # Whether any code has followed its latest directive.
    has_code: bool = False


def with_every_branch(source: bytes) -> bytes:
    if b"#el" not in source:
        return source
    lines = source.split(b"\n")
    around: list[_Conditional] = []
    depth, is_at_boundary = 0, True
    for index, line in enumerate(lines):
        if not (directive := _DIRECTIVE.match(line)):
            if code := _NOT_CODE.sub(b"", line).strip():
                if around and not around[-1].has_code:
                    around[-1].is_whole &= not _SINGLE.match(code)
                    around[-1].has_code = True
                depth += sum(map(code.count, b"([{")) - sum(map(code.count, b")]}"))
                is_at_boundary = code[-1] in _BOUNDARIES or code.endswith(b"*/")
        elif directive[1] == b"if":
            around.append(_Conditional(depth, is_at_boundary))
        elif around and directive[1] in (b"elif", b"else", b"endif"):
            inner = around[-1]
            inner.is_whole &= is_at_boundary and depth == inner.depth
            if directive[1] != b"endif":
                inner.branches.append(index)
                depth, inner.has_code = inner.depth, False
            elif around.pop().is_whole:
                for start in inner.branches:
                    lines[start] = b" " * len(lines[start])
    return b"\n".join(lines)
