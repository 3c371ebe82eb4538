"""Read the types in a PHPDoc comment."""

from collections.abc import Iterator

from symscout.core import expressions as x
from symscout.core.expressions import NOTHING, Expr
from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.doc_tags import DocTag, TagForm, TypeNamed
from symscout.languages.semantics import words

_TAG = lazy_pattern(
    r"@(?:phpstan-|psalm-)?(var|param|return|template|extends|implements|use|see)"
    r"(?:-covariant)?[ \t]+([^\n@]{1,500})"
)
_TOKEN = lazy_pattern(r"\.\.\.|\[\]|[$\\]?\w[\w\\-]*|\S")
_FORMS: dict[str, TagForm] = {"var": "variable", "param": "parameter", "return": "returns"}
_LISTS = words("array iterable list non-empty-array non-empty-list")
_BUILT_IN = words(
    "bool boolean callable double false float int integer mixed never null object resource scalar "
    "string true void"
)
_DEEPEST = 8


def read_tags(comment: str, named: TypeNamed) -> Iterator[DocTag]:
    """Each tag is given before the next is read, since a `@template` adds to the names in scope."""
    for tag, text in _TAG.findall(comment):
        reader = _TypeReader(_TOKEN.findall(text), named)
        if tag == "template":
            name = reader.take()
            is_bounded = reader.accept("of") or reader.accept("as")
            yield DocTag("generic", name, reader.union() if is_bounded else NOTHING)
        elif tag in _FORMS:
            # `@var $song Song` is as common in old code as `@var Song $song`.
            name, written = reader.variable(), reader.union()
            yield DocTag(_FORMS[tag], name or reader.variable(), written)
        elif tag != "see":
            yield DocTag("base", "", reader.union())
        elif "@method static" in comment:
            # A facade lists its methods, and points to the class that has them.
            yield DocTag("mixin", "", reader.union())


class _TypeReader:
    """A built-in type is read as unknown, so the keys of `array<int, Song>` are no elements."""

    def __init__(self, tokens: list[str], named: TypeNamed) -> None:
        self._rest = tokens[::-1]
        self._named = named

    def take(self) -> str:
        return self._rest.pop() if self._rest else ""

    def accept(self, token: str) -> bool:
        return self._rest[-1:] == [token] and bool(self.take())

    def variable(self) -> str:
        is_next = self._rest and self._rest[-1].startswith("$") and self._rest[-1] != "$this"
        return self.take() if is_next else ""

    def union(self, depth: int = 0) -> Expr:
        options = [self._array(depth)]
        while self.accept("|") or self.accept("&"):
            options.append(self._array(depth))
        known = tuple(dict.fromkeys(each for each in options if each != NOTHING))
        return (x.EITHER, known) if len(known) > 1 else known[0] if known else NOTHING

    def _array(self, depth: int) -> Expr:
        self.accept("?")
        found = self._single(depth) if depth < _DEEPEST else NOTHING
        while self.accept("[]"):
            depth += 1
            found = _list_of(found) if depth < _DEEPEST else NOTHING
        return found

    def _single(self, depth: int) -> Expr:
        if self.accept("("):
            inner = self.union(depth + 1)
            self.accept(")")
            return inner
        if self.variable():
            return NOTHING
        name, arguments = self.take(), []
        if self.accept("<"):
            arguments.append(self.union(depth + 1))
            while self.accept(","):
                arguments.append(self.union(depth + 1))
            self.accept(">")
        elif self.accept("{"):
            self._skip_shape()
            return NOTHING
        if name in _LISTS:
            return _list_of(arguments[-1]) if arguments else NOTHING
        is_class = (
            name.lower() not in _BUILT_IN and name.lstrip("$").replace("\\", "").isidentifier()
        )
        found = self._class(name) if is_class else NOTHING
        return (x.INSTANCE, found[1], tuple(arguments)) if found[0] == x.INSTANCE else found

    def _skip_shape(self) -> None:
        depth = 1
        while depth and (token := self.take()):
            depth += (token == "{") - (token == "}")

    def _class(self, path: str) -> Expr:
        namespace, separator, name = path.rpartition("\\")
        if not separator:
            return self._named(name)
        owner: Expr = (x.MODULE, namespace or separator)
        if not path.startswith("\\"):
            first, *rest = namespace.split("\\")
            if (start := self._named(first))[0] != x.INSTANCE or len(rest) > _DEEPEST:
                return NOTHING
            owner = start[1]
            for step in rest:
                owner = (x.MEMBER, owner, step, x.WANT_TYPE)
        return (x.INSTANCE, (x.MEMBER, owner, name, x.WANT_TYPE), ())


def _list_of(element: Expr) -> Expr:
    return NOTHING if element == NOTHING else (x.OUTSIDE, x.LIST, (element,))
