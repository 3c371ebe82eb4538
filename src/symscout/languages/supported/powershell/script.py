"""Find a script's functions, classes and tests, and the commands and members that it uses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from symscout.core import expressions as x
from symscout.core.edges import EdgeKind
from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.symbols import TYPES, Kind
from symscout.languages.scanner import Entry, Reference, Scanned, Wildcard, named
from symscout.languages.semantics import words
from symscout.languages.supported.powershell.tokens import Token, tokens_of

_DEFINING = {
    **dict.fromkeys(("function", "filter", "workflow", "configuration"), Kind.FUNCTION),
    "class": Kind.CLASS,
    "enum": Kind.ENUM,
}
_TESTS = words("context describe it")
_KEYWORDS = words(
    """begin break catch clean continue data default do dynamicparam else elseif end exit finally
    for foreach if in param process return switch throw trap try until using where while"""
)
_BEFORE_COMMAND = frozenset({"", "\n", ";", "|", "&", "(", "{", "}", "=", "in", "return", "throw"})
_LOADS = lazy_pattern(
    r"(?i)(?:\.|import-module|using module)[ \t]++(?:-\w++[ \t]++)*+"
    r"""(?:\(Join-Path[ \t]++\$\w++[ \t]++)?["']?([^\s"';|]{1,200}?\.ps[dm]?1)\b"""
)
_TITLE = lazy_pattern(r"""[ \t]++(?:-Name[ \t]++)?(?:"([^"\n]++)"|'([^'\n]++)')""", re.IGNORECASE)
_SCOPE = lazy_pattern(r"(?i)(?:global|local|private|script):")
_NOTHING = Token("", "", 0, 0)
_DEEPEST = 100


@dataclass(slots=True)
class _Bracket:
    sign: str
    # The innermost definition around it, and whether this is that one's body.
    entry: Entry | None = None
    is_body: bool = False
    # The definition in it whose body is yet to open, or whose line is yet to end.
    pending: Entry | None = None


def scan_script(text: str) -> Iterator[Scanned]:
    return _Reader(text).read()


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = [_NOTHING] * 2 + list(tokens_of(text)) + [_NOTHING] * 3
        self._open = [_Bracket("")]
        # The class of each variable, by the definition that it is in.
        self._types: dict[tuple[Entry | None, str], x.Expr] = {}
        # Where the statement that is being read starts, with the attributes above it.
        self._start = 0

    def read(self) -> Iterator[Scanned]:
        for position in range(2, len(self._tokens) - 3):
            token, around = self._tokens[position], self._open[-1]
            before = self._tokens[position - 1]
            owner = around.entry if around.is_body else None
            in_type = owner is not None and owner.kind in TYPES
            if around.sign in ("", "{") and self._starts_statement(position):
                self._start = token.start - (token.kind == "type")
            if token.kind == "sign":
                self._follow(token, before)
            if owner and in_type and not around.pending and token.kind in ("word", "variable"):
                yield from self._member(position, owner)
            elif token.kind == "type":
                yield from self._type(position)
            elif token.kind == "member":
                yield from self._access(position)
            elif around.sign != "[" and _starts_command(before, token):
                yield from self._command(position)

    def _starts_statement(self, position: int) -> bool:
        earlier, before = self._tokens[position - 2 : position]
        if before.text == "\n" and earlier.text == "]":
            return (
                not self._text.startswith("[", self._start) or self._text[earlier.start - 1] != ")"
            )
        return before.text in ("", "\n", ";", "{", "}")

    def _follow(self, sign: Token, before: Token) -> None:
        around = self._open[-1]
        pending = around.pending
        if pending and pending.kind in (Kind.FIELD, Kind.VARIANT) and sign.text in "\n;}":
            pending.end, around.pending = before.end + (before.kind == "type"), None
            pending.signature = self._text[pending.start : pending.end]
        if sign.text == "{" and pending and around.pending:
            pending.signature, around.pending = self._text[pending.start : sign.start], None
            self._open.append(_Bracket("{", pending, is_body=True))
        elif sign.text in ("{", "@{", "(", "["):
            self._open.append(_Bracket(sign.text, pending or around.entry))
        elif sign.text in ")]}" and len(self._open) > 1:
            self._open.pop()
            if around.is_body and around.entry:
                around.entry.end = sign.end

    def _define(self, kind: Kind, name: str, start: int, end: int) -> Entry:
        around = self._open[-1]
        parent = around.entry if len(self._open) < _DEEPEST else None
        around.pending = entry = Entry(kind, name, start, end, parent)
        is_member = parent is not None and parent.kind in TYPES
        entry.full_name = (f"{parent.name}.{name}" if parent and is_member else name).lower()
        entry.is_local = parent is not None and not is_member
        return entry

    def _member(self, position: int, owner: Entry) -> Iterator[Entry]:
        before, token, after = self._tokens[position - 1 : position + 2]
        if token.kind == "variable":
            kind = Kind.FIELD
        elif owner.kind is Kind.ENUM:
            kind = Kind.VARIANT
        elif after.text == "(":
            kind = Kind.CONSTRUCTOR if token.text.lower() == owner.name.lower() else Kind.METHOD
        else:
            return
        yield (entry := self._define(kind, token.text.lstrip("$"), self._start, token.end))
        entry.type = _instance(before) if before.kind == "type" else None

    def _command(self, position: int) -> Iterator[Scanned]:
        token, after, third, fourth = self._tokens[position : position + 4]
        word = token.text.lower()
        if loaded := _LOADS.match(self._text, token.start):
            yield Wildcard(loaded[1])
            yield Reference(EdgeKind.IMPORT, loaded[1], loaded.start(1), (x.MODULE, loaded[1]))
        if token.kind != "word" or word in _KEYWORDS or after.text == "=":
            return
        if word in _DEFINING and after.kind == "word":
            name = _SCOPE.sub("", after.text)
            start = self._start if _DEFINING[word] in TYPES else token.start
            yield (entry := self._define(_DEFINING[word], name, start, after.end))
            if entry.kind is Kind.CLASS and third.text == ":" and fourth.kind == "word":
                entry.bases = (_instance(fourth),)
                yield Reference(EdgeKind.INHERIT, fourth.text, fourth.start, entry.bases[0][1])
        elif word in _TESTS and (title := _TITLE.match(self._text, token.end)):
            yield self._define(Kind.TEST, title[1] or title[2], token.start, title.end())
        else:
            yield Reference(EdgeKind.CALL, token.text, token.start, named(word, x.WANT_CALLABLE))

    def _type(self, position: int) -> Iterator[Reference]:
        variable, sign, token, after = self._tokens[position - 2 : position + 2]
        is_made = after.kind == "member" and after.text.lower() == "new"
        held = (
            after
            if after.kind == "variable"
            else variable
            if is_made and sign.text == "="
            else None
        )
        if held:
            self._types[self._open[-1].entry, held.text.lower()] = _instance(token)
        if "." not in token.text:
            kind = EdgeKind.CALL if is_made else EdgeKind.TYPE
            yield Reference(kind, token.text, token.start, _instance(token)[1])

    def _access(self, position: int) -> Iterator[Reference]:
        token, after = self._tokens[position : position + 2]
        receiver, is_call = self._value(position - 1, 3), after.text == "("
        if token.text.lower() != "new" and (is_call or receiver[0] != x.UNKNOWN):
            want = x.WANT_CALLABLE if is_call else x.WANT_ANY
            kind = (
                EdgeKind.CALL if is_call else EdgeKind.WRITE if after.text == "=" else EdgeKind.READ
            )
            yield Reference(
                kind, token.text, token.start, (x.MEMBER, receiver, token.text.lower(), want)
            )

    def _value(self, position: int, steps: int) -> x.Expr:
        token, entry = self._tokens[position], self._open[-1].entry
        name = token.text.lower()
        if token.kind == "type":
            return named(name, x.WANT_TYPE)
        if token.kind == "member" and steps:
            receiver = self._value(position - 1, steps - 1)
            return receiver if receiver[0] == x.UNKNOWN else (x.MEMBER, receiver, name, x.WANT_ANY)
        if name == "$this" and entry and entry.parent and entry.parent.kind is Kind.CLASS:
            return (x.SELF, named(entry.parent.full_name, x.WANT_TYPE))
        return self._types.get((entry, name), x.NOTHING)


def _starts_command(before: Token, token: Token) -> bool:
    follows_attribute = before.text == "]" and token.text.lower() in _DEFINING
    return follows_attribute or before.text.lower() in _BEFORE_COMMAND


def _instance(name: Token) -> x.Expr:
    return (x.INSTANCE, named(name.text.lower(), x.WANT_TYPE), ())
