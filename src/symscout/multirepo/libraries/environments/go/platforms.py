"""Tell whether Go would build a file on this machine."""

import platform
import posixpath
import re

from symscout.languages.semantics import words

_SYSTEMS = words(
    "aix android darwin dragonfly freebsd hurd illumos ios js linux netbsd openbsd plan9 solaris "
    "wasip1 windows zos"
)
_PROCESSORS = words(
    "386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc ppc64 ppc64le riscv64 s390x "
    "sparc64 wasm"
)
_GO_NAMES = {"x86_64": "amd64", "aarch64": "arm64", "i686": "386", "armv7l": "arm"}
SYSTEM = platform.system().lower()
PROCESSOR = _GO_NAMES.get(platform.machine().lower(), platform.machine().lower())
_TAGS = {SYSTEM, PROCESSOR, "gc", "cgo", *(["unix"] if SYSTEM != "windows" else [])}
_CONSTRAINT = re.compile(r"^//go:build (.{1,1000})|^package \w+$", re.M)
_TOKEN = re.compile(r"[\w.]+|[!()]|\|\|")


def is_named_for_here(path: str) -> bool:
    """A name may end in a system, a processor, or both."""
    *_, before, last = ["", "", *posixpath.basename(path).partition(".")[0].split("_")[1:]]
    named = {last, before} if last in _PROCESSORS else {last}
    return named & (_SYSTEMS | _PROCESSORS) <= _TAGS


def is_built_here(text: str) -> bool:
    found = _CONSTRAINT.search(text)
    # For each open bracket: whether an alternative has held, whether the present one does so far,
    # and whether the bracket is negated.
    outer: list[tuple[bool, bool, bool]] = []
    has_held, holds, is_negated = False, True, False
    for token in _TOKEN.findall(found[1] or "" if found else ""):
        if token == "!":
            is_negated = not is_negated
        elif token == "||":
            has_held, holds = has_held or holds, True
        elif token == "(":
            outer.append((has_held, holds, is_negated))
            has_held, holds, is_negated = False, True, False
        else:
            value = token in _TAGS or token.startswith("go1.")
            if token == ")" and outer:
                value = has_held or holds
                has_held, holds, is_negated = outer.pop()
            holds, is_negated = holds and value != is_negated, False
    return has_held or holds
