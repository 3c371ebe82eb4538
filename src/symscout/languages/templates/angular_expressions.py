"""Angular's expressions as TypeScript: bare names are the component's, and pipes are calls."""

import re
from collections import Counter
from collections.abc import Iterator

from symscout.languages.semantics import words
from symscout.languages.templates.markup import STRING
from symscout.languages.templates.translation import NAME, Translation, pattern

COMPONENT = "$component"
# `JavaScriptImports` finds a module that starts so in the file which registers the rest.
REGISTERED = "registered:"

_TOKEN = pattern(
    rf"{STRING}|\d[\w.]*+|\?\?|\|\||(?:\?\.|(?<!\.)\.(?!\.))\s*+{NAME}|\|\s*+(?P<pipe>{NAME})"
    rf"|(?P<name>{NAME})|(?P<mark>[()\[\]{{}}?:;,])"
)
_KEY = pattern(r"\s*+:")
_ARROW = pattern(rf"(?:\(([\w$\s,]{{0,200}}+)\)|({NAME}))\s*+=>")
_KEYWORDS = words(
    "$any $count $even $event $first $index $last $odd false in instanceof null true typeof "
    "undefined void"
)


def registered_name(kind: str, key: str) -> str:
    """The name under which a file exports the class that has a selector, pipe or template."""
    return f"${kind}_" + re.sub(r"[^A-Za-z0-9]", lambda mark: f"_{ord(mark[0]):x}_", key)


class Expressions:
    def __init__(self, out: Translation) -> None:
        self._out = out
        # The template's variables, with how many of the open scopes declare each.
        self.variables: Counter[str] = Counter()
        self._imported: set[str] = set()

    def registered(self, kind: str, key: str) -> str:
        self._imported.add(name := registered_name(kind, key))
        return name

    def write_imports(self) -> None:
        for name in sorted(self._imported):
            self._out.write(f'\nimport {{ {name} }} from "{REGISTERED}{name}";')

    def statement(self, start: int, end: int) -> None:
        for first, last in self.parts(start, end):
            self._out.write("(")
            self.write(first, last)
            self._out.write(");")

    def parts(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The spans between semicolons that are not blank."""
        marks = [t.start() for t in _TOKEN.finditer(self._out.text, start, end) if t[0] == ";"]
        for stop in (*marks, end):
            if self._out.text[start:stop].strip():
                yield start, stop
            start = stop + 1

    def write(self, start: int, end: int) -> None:
        out, text, previous = self._out, self._out.text, ""
        parameters = {
            name
            for arrow in _ARROW.finditer(text, start, end)
            for name in re.findall(NAME, arrow[1] or arrow[2] or "")
        }
        # The brackets that are open, each followed by its `?` that lack a `:`, and by its pipes.
        pending = [""]
        for token in _TOKEN.finditer(text, start, end):
            name, mark = token["name"], token["mark"]
            is_key = pending[-1] == "{" and previous in ("{", ",")
            if token["pipe"]:
                out.copy(start, token.start())
                self._pipe(token)
                start = token.end()
                pending += ["|"] * (pending[-1] != "|")
            elif name and is_key and not _KEY.match(text, token.end()):
                if not self.variables[name]:
                    out.copy(start, token.start())
                    out.write(f"_: {COMPONENT}.")
                    out.shorthands.add(start := token.start())
            elif name and not (is_key or name in parameters or self._is_declared(name)):
                out.copy(start, token.start())
                out.write(COMPONENT if name == "this" else f"{COMPONENT}.")
                start = token.end() if name == "this" else token.start()
            elif mark == ":" and pending[-1] == "|":
                out.copy(start, token.start())
                out.write("|")
                start = token.end()
            elif mark:
                _track(pending, mark)
            previous = token[0]
        out.copy(start, end)

    def _is_declared(self, name: str) -> bool:
        return name in _KEYWORDS or self.variables[name] > 0

    def _pipe(self, token: re.Match[str]) -> None:
        if token["pipe"] == "async":
            # It gives what an observable or a promise holds, as indexing does for a list.
            self._out.write("[0]")
            return
        self._out.write("|")
        self._out.stand_in(name := self.registered("pipe", token["pipe"]), *token.span("pipe"))
        self._out.write(f"|new {name}().")
        self._out.stand_in("transform", *token.span("pipe"))
        self._out.write("()")


def _track(pending: list[str], mark: str) -> None:
    if mark in "([{?":
        pending.append(mark)
    elif mark == ":":
        if pending[-1] == "?":
            pending.pop()
    else:
        while pending[-1] in ("?", "|"):
            pending.pop()
        if mark in ")]}" and len(pending) > 1:
            pending.pop()
