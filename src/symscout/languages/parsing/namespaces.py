"""Which namespace each part of a file is in."""

from symscout.core.symbols import qualified
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.source import NestedSpans


class FileNamespaces:
    """The file's `package` is the innermost namespace that holds all of its definitions."""

    def __init__(self, outline: Outline) -> None:
        whole_file: list[str] = []
        spans: list[tuple[int, int, str]] = []
        around: list[tuple[int, int, str]] = []
        for captures in sorted(outline.each("package"), key=lambda c: c["package"][0].start_byte):
            name = outline.dotted(captures["package"][0])
            if "body" not in captures:
                whole_file.append(name)
                continue
            start, end = captures["body"][0].byte_range
            while around and around[-1][1] <= start:
                around.pop()
            around.append((start, end, qualified(around[-1][2] if around else "", name)))
            spans.append(around[-1])
        self._spans = NestedSpans(spans, "")
        used = {self.at(block.head) for block in outline.blocks if block.kind} if spans else set()
        self._shared = _common(used)
        self.package = qualified(".".join(whole_file), self._shared)

    def at(self, offset: int) -> str:
        """The full name of the namespace block around an offset; empty if there is none."""
        return self._spans.at(offset)

    def below_package(self, offset: int) -> str:
        """What the namespace at an offset adds to the file's package."""
        return self.at(offset)[len(self._shared) :].lstrip(".")


def _common(namespaces: set[str]) -> str:
    """The innermost namespace that holds them all."""
    shared = []
    for steps in zip(*[name.split(".") for name in namespaces], strict=False):
        if len(set(steps)) > 1:
            break
        shared.append(steps[0])
    return ".".join(shared)
