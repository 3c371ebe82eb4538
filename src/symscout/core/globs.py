"""Git's and ripgrep's globs: the one matcher for ignore files, settings and filters.

Pathspec and `fnmatch` both differ from git, on brackets, runs of stars and negation.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

_TOKEN = re.compile(
    r"(?P<folders>(?<![^/])\*{2,}/)|(?P<rest>(?<![^/])\*{2,}\Z)|(?P<star>\*+)|(?P<one>\?)"
    r"|\[(?P<negated>[!^]?+)(?P<members>(?>\]?(?:\[:[a-z]+:\]|\\.|[^\]])*))\]"
    r"|\\(?P<escaped>.)|(?P<unfinished>[\[\\])|.",
    re.DOTALL,
)
_MEMBER = re.compile(r"\[:([a-z]+):\]|\\?(.)(?:-\\?(.))?", re.DOTALL)
_CLASSES = {
    "alnum": r"0-9A-Za-z",
    "alpha": r"A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": r"0-9",
    "graph": r"!-~",
    "lower": r"a-z",
    "print": r" -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t\n\r",
    "upper": r"A-Z",
    "xdigit": r"0-9A-Fa-f",
}
_FOLDERS, _STAR, _NOTHING = r"(?:[^/]*+/)*?", r"[^/]*?", r"(?!)"
_WILDCARDS = {
    "folders": _FOLDERS,
    "rest": r".*",
    "star": _STAR,
    "one": r"[^/]",
    "unfinished": _NOTHING,
}
_SPECIAL = re.compile(r"[*?\[\]{}\\]|^!")
_MOST_ALTERNATIVES = 256


def is_glob(text: str) -> bool:
    return any(character in text for character in "*?[{")


def escape(path: str) -> str:
    """A glob that matches just this text."""
    return _SPECIAL.sub(r"\\\g<0>", path)


def alternatives(glob: str) -> list[str]:
    """The globs that one with braces stands for. Raises `ValueError` if they are malformed."""
    # For each open brace: the text before it, and its finished alternatives.
    stack: list[tuple[list[str], list[str]]] = []
    current = [""]
    for token in (found[0] for found in _TOKEN.finditer(glob)):
        if token == "{":
            stack.append((current, []))
            current = [""]
        elif token == "," and stack:
            stack[-1][1].extend(current)
            current = [""]
        elif token == "}" and stack:
            heads, finished = stack.pop()
            if len(heads) * (len(finished) + len(current)) > _MOST_ALTERNATIVES:
                raise ValueError(f"its braces give more than {_MOST_ALTERNATIVES} alternatives")
            current = [head + tail for head in heads for tail in [*finished, *current]]
        else:
            current = [each + token for each in current]
    if stack:
        raise ValueError("a { is never closed")
    return current


def mistake_in(glob: str) -> str:
    """What is malformed in a glob, if anything is. Git ignores such mistakes silently."""
    for token in _TOKEN.finditer(glob):
        if token["unfinished"]:
            return "a [ is never closed" if token[0] == "[" else "it ends in a backslash"
        for name, low, high in _MEMBER.findall(token["members"] or ""):
            if name and name not in _CLASSES:
                return f"there is no character class [:{name}:]"
            if high and high < low:
                return f"the range {low}-{high} runs backwards"
    return ""


def matches_glob(path: str, glob: str) -> bool:
    """Whether the whole of a path or a name matches."""
    return _compile(glob).fullmatch(path) is not None


@lru_cache(maxsize=1024)
def _compile(glob: str) -> re.Pattern[str]:
    parts = list(map(_translate, _TOKEN.finditer(glob)))
    runs = [
        _joined(map("".join, _split_before(_STAR, run))) for run in _split_before(_FOLDERS, parts)
    ]
    return re.compile(_joined(runs), re.DOTALL)


def _split_before(wildcard: str, parts: list[str]) -> list[list[str]]:
    starts = [place for place, part in enumerate(parts) if part == wildcard]
    return [parts[start:end] for start, end in pairwise([0, *starts, len(parts)])]


def _joined(runs: Iterable[str]) -> str:
    """Each run but the first starts with a wildcard, and up to the last its shortest match serves.

    Trying the others too would take exponential time.
    """
    first, *others = runs
    return "".join([first, *(f"(?>{run})" for run in others[:-1]), *others[-1:]])


def _translate(token: re.Match[str]) -> str:
    if token.lastgroup == "members":
        return _bracket(token["members"], negated=bool(token["negated"]))
    return _WILDCARDS.get(token.lastgroup or "") or re.escape(token["escaped"] or token[0])


def _bracket(members: str, *, negated: bool) -> str:
    parts = []
    for name, low, high in _MEMBER.findall(members):
        if name and name not in _CLASSES:
            return _NOTHING
        # A reversed range still matches its first character.
        parts.append(_CLASSES[name] if name else rf"\U{ord(low):08x}-\U{ord(max(low, high)):08x}")
    return f"(?!/)[{'^' * negated}{''.join(parts)}]"


class Rule(NamedTuple):
    """A line of an ignore file."""

    # The length of the path of its file's folder, with the trailing slash.
    base: int
    pattern: re.Pattern[str]
    by_name: bool
    folders_only: bool
    is_negated: bool

    def matches(self, path: str, is_folder: bool) -> bool:
        if self.folders_only and not is_folder:
            return False
        start = path.rfind("/") + 1 if self.by_name else self.base
        return self.pattern.fullmatch(path, start) is not None


def parse_rules(lines: Iterable[str], folder: str = "") -> Iterator[Rule]:
    """`folder` is where they apply, with a trailing slash unless it is the root."""
    for line in map(_without_trailing_spaces, lines):
        glob = line.removeprefix("!").removesuffix("/")
        if glob and not line.startswith("#"):
            yield Rule(
                base=len(folder),
                pattern=_compile(glob.removeprefix("/")),
                by_name="/" not in glob,
                folders_only=line.endswith("/"),
                is_negated=line.startswith("!"),
            )


def _without_trailing_spaces(line: str) -> str:
    bare = line.rstrip(" ")
    is_escaped = (len(bare) - len(bare.rstrip("\\"))) % 2
    return line[: len(bare) + is_escaped]


def verdict(rules: Sequence[Rule], path: str, *, is_folder: bool) -> bool | None:
    """The decision of the last rule that matches the path itself; None if none matches."""
    for rule in reversed(rules):
        if rule.matches(path, is_folder):
            return not rule.is_negated
    return None


class PatternList:
    """Gitignore patterns that apply from the root, to the paths of files."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._rules = list(parse_rules(patterns))
        self._by_folder: dict[str, tuple[bool, ...]] = {"": ()}

    def ignores(self, path: str) -> bool:
        """As in an ignore file: nothing in an ignored folder can be brought back."""
        return any(self._verdicts(path))

    def selects(self, path: str) -> bool:
        """As in a sparse checkout: the file's own rule decides, or else its nearest folder's."""
        verdicts = self._verdicts(path)
        return bool(verdicts) and verdicts[-1]

    def _verdicts(self, path: str) -> tuple[bool, ...]:
        """The decisions for the folders above a file and then for the file, where there are any."""
        folder = path.rpartition("/")[0]
        if folder not in self._by_folder:
            above = (path[: slash.start()] for slash in re.finditer("/", path))
            found = (verdict(self._rules, each, is_folder=True) for each in above)
            self._by_folder[folder] = tuple(each for each in found if each is not None)
        own = verdict(self._rules, path, is_folder=False)
        return self._by_folder[folder] + (() if own is None else (own,))


class GlobList:
    """Globs as ripgrep reads them: gitignore patterns with braces, where `!` leaves files out."""

    def __init__(self, globs: Sequence[str]) -> None:
        self._rules = [rule for glob in globs for rule in _rules_of(glob)]
        self._keeps_others = all(glob.startswith("!") for glob in globs)
        # Ripgrep finds nothing for `src` or `**/api/`, which can only mean what is in the folder.
        self._folder_rules = [
            rule
            for glob in globs
            if not glob.startswith("!") and not set("*?") & set(glob.rpartition("/")[2])
            for rule in _rules_of(glob)
        ]
        self._by_folder: dict[str, tuple[bool, bool, bool]] = {}

    def covers(self, path: str) -> bool:
        """Whether a glob matches a file, or any folder above it."""
        return bool(self._rules) and bool(
            self._above(path)[0] or verdict(self._rules, path, is_folder=False)
        )

    def keeps(self, path: str) -> bool:
        """As `rg -g`: the last glob that matches decides, unless a folder above is left out."""
        if not self._rules:
            return True
        _, is_left_out, is_named = self._above(path)
        own = verdict(self._rules, path, is_folder=False)
        return not is_left_out and (self._keeps_others or is_named if own is None else own)

    def _above(self, path: str) -> tuple[bool, bool, bool]:
        """Whether any folder above a file is matched, is left out, and is named outright."""
        folder = path.rpartition("/")[0]
        if folder not in self._by_folder:
            above = [path[: slash.start()] for slash in re.finditer("/", path)]
            verdicts = {verdict(self._rules, each, is_folder=True) for each in above}
            is_named = any(verdict(self._folder_rules, each, is_folder=True) for each in above)
            self._by_folder[folder] = True in verdicts, False in verdicts, is_named
        return self._by_folder[folder]


def _rules_of(glob: str) -> Iterator[Rule]:
    body = glob.removeprefix("!")
    for each in alternatives(body):
        yield Rule(
            base=0,
            pattern=_compile(each.removesuffix("/").removeprefix("/")),
            by_name="/" not in body.removesuffix("/"),
            folders_only=each.endswith("/"),
            is_negated=glob.startswith("!"),
        )
