"""An Angular template as TypeScript, and the classes that templates can name."""

import posixpath
import re
from collections import Counter

from symscout.core.facts import Inclusion
from symscout.core.paths import joined
from symscout.languages.templates.angular_expressions import (
    COMPONENT,
    REGISTERED,
    Expressions,
    registered_name,
)
from symscout.languages.templates.markup import (
    ATTRIBUTE,
    CODE_COMMENT,
    COMMENT,
    QUOTED,
    STRING,
    TAG,
    VOID_ELEMENTS,
    after_brackets,
    end_of_raw_text,
    value_span,
)
from symscout.languages.templates.translation import NAME, Translation, pattern

# Names are sought through all the functions around them, so an element opens only so many.
_MOST_FUNCTIONS = 32
_DECORATOR = pattern(rf"{QUOTED}|{CODE_COMMENT}|@(?P<kind>Component|Directive|Pipe)\s*+(?=\()")
_SETTING = pattern(
    rf"\b(?P<key>selector|name|templateUrl|template)\s*+:\s*+(?P<value>{QUOTED})"
    rf"|{QUOTED}|{CODE_COMMENT}"
)
_CLASS = pattern(rf"\bclass\s++({NAME})")
# An element, or an attribute with or without one.
_SELECTOR = pattern(r"(?:^|,)\s*+(?:[\w-]*+\[(?P<attribute>[\w-]++)\]|(?P<tag>[\w-]++))\s*+(?=,|$)")
_TOKEN = pattern(
    rf"{COMMENT}|\{{\{{(?P<value>.*?)(?:\}}\}}|\Z)|{TAG}"
    rf"|@let\s++(?P<let>{NAME})\s*+=(?P<held>(?:{STRING}|[^;])*+)"
    r"|@(?P<block>if|else if|for|switch|case|defer)\s*+(?=\()|(?P<brace>[{}])"
)
_BLOCK_BODY = pattern(r"\s*+\{")
_INTERPOLATION = pattern(r"\{\{(.*?)(?:\}\}|\Z)")
_REFERENCE = pattern(rf"\s(?:#|ref-)({NAME})(?=[\s=/>])")
_BINDING = pattern(r"(?P<opener>\[\(|[\[(*]|let-|#)?(?P<name>[\w$.@-]*+)")
# In `*ngFor="let a of b as c; trackBy: d"` and in `@for (a of b; track c; let d = $index)`.
_CLAUSE = pattern(
    rf"\s*+(?:(?:let\s++)?(?P<each>{NAME})\s++of\b|(?P<declares>let\s|{NAME}\s++as\s)"
    rf"|(?P<trigger>(?:prefetch |hydrate )?(?:on|never)\b)"
    rf"|(?P<key>{NAME})(?:\s*+:|\s++(?=[\w$!(])))"
)
_TAIL = pattern(rf"(?:;\s*+|\s)(?:as\s++(?P<alias>{NAME})|(?P<key>else|then|trackBy)\b:?)|{STRING}")
_ALIAS = pattern(r"\s*+as\s")
_DECLARED = pattern(rf"(?:\blet\s|\bas\s|,)\s*+({NAME})")
_BRACE = "{"


def write_template(out: Translation) -> None:
    expressions = Expressions(out)
    owner = expressions.registered("template", out.path)
    _Writer(out, expressions).template(owner, 0, len(out.text))
    expressions.write_imports()


def write_components(out: Translation) -> None:
    """A TypeScript file as it is, and after it its inline templates and what it registers."""
    text, expressions, position = out.text, Expressions(out), 0
    out.keep(0, len(text))
    out.write("\n;")
    while token := _DECORATOR.search(text, position):
        if not token["kind"]:
            position = token.end()
            continue
        position = after_brackets(text, token.end())
        if not (declared := _CLASS.search(text, position)):
            break
        owner = out.spelling(*declared.span(1))
        for setting in _SETTING.finditer(text, token.end(), position):
            start, end = setting.start("value") + 1, setting.end("value") - 1
            if setting["key"] == "template":
                _Writer(out, expressions).template(owner, start, end)
            elif setting["key"]:
                for name in _names(
                    token["kind"], setting["key"], out.spelling(start, end), out.path
                ):
                    out.write(f"export {{ {owner} as {name} }};")
                    out.inclusions.append(Inclusion("", REGISTERED + name))
    expressions.write_imports()


def _names(decorator: str, key: str, value: str, path: str) -> list[str]:
    if key == "templateUrl":
        return [registered_name("template", joined(posixpath.dirname(path), value))]
    if key == "name":
        return [registered_name("pipe", value)] * (decorator == "Pipe")
    found = _SELECTOR.finditer(value)
    return [
        registered_name(str(each.lastgroup), each["attribute"] or each["tag"]) for each in found
    ]


class _Writer:
    """A scope of the template becomes a function, which is opened only if it has variables."""

    def __init__(self, out: Translation, expressions: Expressions) -> None:
        self._out, self._text, self._expressions = out, out.text, expressions
        # The elements and braces that are open, each with the variables that it declares.
        self._open: list[tuple[str, list[str]]] = []
        self._counts: Counter[str] = Counter()

    def template(self, owner: str, position: int, end: int) -> None:
        self._out.write(f"({COMPONENT}: {owner}) => {{")
        self._push("")
        # A reference to an element can be used above it.
        for reference in _REFERENCE.finditer(self._text, position, end):
            self._declare(*reference.span(1))
        while token := _TOKEN.search(self._text, position, end):
            position = token.end()
            if token["value"]:
                self._expressions.statement(*token.span("value"))
            elif token["tag"]:
                position = self._element(token)
            elif token["let"]:
                self._declare(*token.span("let"), token.span("held"))
            elif token["block"]:
                position = self._block(position, end)
            elif token["brace"] == _BRACE:
                self._push(_BRACE)
            elif token["end"] or token["brace"]:
                self._close(token["end"] or _BRACE)
        self._close("")
        self._out.write("};")

    def _push(self, tag: str) -> None:
        self._open.append((tag, []))
        self._counts[tag] += 1

    def _close(self, tag: str) -> None:
        while self._counts[tag]:
            closed, variables = self._open.pop()
            self._counts[closed] -= 1
            self._expressions.variables.subtract(variables)
            self._out.write("};" * min(len(variables), _MOST_FUNCTIONS))
            if closed == tag:
                return

    def _declare(
        self, start: int, end: int, value: tuple[int, int] | None = None, step: str = ""
    ) -> None:
        is_full = len(self._open[-1][1]) >= _MOST_FUNCTIONS
        self._out.write("const " if is_full else "() => { const ")
        self._out.copy(start, end)
        if value:
            self._out.write(" = (")
            self._expressions.write(*value)
            self._out.write(f"){step}")
        self._out.write(";")
        self._open[-1][1].append(name := self._text[start:end])
        self._expressions.variables[name] += 1

    def _block(self, start: int, limit: int) -> int:
        end = min(after_brackets(self._text, start), limit)
        if not (body := _BLOCK_BODY.match(self._text, end, limit)):
            return end
        self._push(_BRACE)
        self._clauses(start + 1, end - 1)
        return body.end()

    def _clauses(self, start: int, end: int) -> None:
        # In `@if (a; as b)` the alias belongs to the part before it.
        parts: list[tuple[int, int]] = []
        for first, last in self._expressions.parts(start, end):
            is_alias = parts and _ALIAS.match(self._text, first, last)
            parts.append((parts.pop()[0] if is_alias else first, last))
        for first, last in parts:
            clause = _CLAUSE.match(self._text, first, last)
            if clause and clause["key"] and first == start:
                clause = None
            if clause and clause["declares"] and (first > start or clause["declares"][:3] == "let"):
                for name in _DECLARED.finditer(self._text, first, last):
                    self._declare(*name.span(1))
            elif clause and (clause["each"] or clause["key"]):
                self._expression(clause.end(), last, clause)
            elif not (clause and clause["trigger"]):
                self._expression(first, last, None)

    def _expression(self, start: int, end: int, clause: re.Match[str] | None) -> None:
        """That of a clause. Further ones may follow it without a semicolon."""
        tails = [tail for tail in _TAIL.finditer(self._text, start, end) if tail.lastgroup]
        stops = [*(tail.start() for tail in tails), end]
        span = start, stops[0]
        if clause and clause["each"]:
            self._declare(*clause.span("each"), span, "[0]")
        elif not (tails and tails[0]["alias"]):
            self._expressions.statement(*span)
        for tail, stop in zip(tails, stops[1:], strict=True):
            if tail["alias"]:
                is_first = tail is tails[0] and not (clause and clause["each"])
                self._declare(*tail.span("alias"), span if is_first else None)
            else:
                self._expressions.statement(tail.end(), stop)

    def _element(self, token: re.Match[str]) -> int:
        tag, out = token["tag"], self._out
        self._push(tag)
        component = ""
        if "-" in tag and not tag.startswith("ng-"):
            component = self._expressions.registered("tag", tag)
            out.stand_in(component, *token.span("tag"))
            out.write("();")
        attributes = list(ATTRIBUTE.finditer(self._text, *token.span("attributes")))
        # A structural directive's variables hold in the element's other attributes.
        for attribute in sorted(attributes, key=lambda each: not each[1].startswith("*")):
            self._attribute(attribute, component)
        if tag in VOID_ELEMENTS or token[0].endswith("/>"):
            self._close(tag)
        elif tag in ("script", "style") or any(each[1] == "ngNonBindable" for each in attributes):
            return end_of_raw_text(self._text, re.escape(tag), token.end())
        return token.end()

    def _attribute(self, attribute: re.Match[str], component: str) -> None:
        out, value = self._out, value_span(attribute)
        binding = _BINDING.match(self._text, attribute.start())
        assert binding
        opener, name = binding["opener"], binding["name"]
        if opener == "let-" and name.isidentifier():
            self._declare(*binding.span("name"))
        elif opener != "#" and name.isidentifier():
            if not (name.islower() or name.startswith("ng")):
                out.stand_in(self._expressions.registered("attribute", name), *binding.span("name"))
                out.write("();")
            if component and opener in ("[", "("):
                out.write(f"new {component}().")
                out.copy(*binding.span("name"))
                out.write(" = 0;" if opener == "[" else ";")
        if opener == "*":
            self._clauses(*value)
        elif opener in ("[", "(", "[("):
            self._expressions.statement(*value)
        else:
            for interpolation in _INTERPOLATION.finditer(self._text, *value):
                self._expressions.statement(*interpolation.span(1))
