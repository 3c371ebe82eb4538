"""Razor's markup, and the code in it, as the members of a C# class."""

import re

from symscout.languages.semantics import words
from symscout.languages.templates.markup import (
    CODE_COMMENT,
    STRING,
    TAG_NAME,
    VOID_ELEMENTS,
    after_brackets,
)
from symscout.languages.templates.translation import NAME, Translation, pattern

_COMMENT = r"@\*.*?(?:\*@|\Z)"
# After a letter, `@` is a part of an email address.
_TRANSITION = r"(?P<at>(?<![A-Za-z0-9])@|@(?=\())"
_MARKUP = pattern(
    rf"@@|{_COMMENT}|{_TRANSITION}|(?P<end></{TAG_NAME}\s*+>)|<(?P<tag>{TAG_NAME})|(?P<feed>\n)"
)
_IN_TAG = pattern(
    rf"{_COMMENT}|(?P<end>/?>)|(?<![\w:.@-])(?P<name>@?[\w:.-]++)\s*+=\s*+(?P<quote>[\"']?)"
    rf"|{_TRANSITION}"
)
_IN_VALUE = {
    quote: pattern(rf"@@|{_COMMENT}|{_TRANSITION}|(?P<end>{end})")
    for quote, end in {'"': '"', "'": "'", "": r"(?=[\s>])"}.items()
}
_LITERAL = rf'"{{3}}.*?(?:"{{3}}|\Z)|@\$?"(?:[^"]|"")*+"?|{STRING}'
_CODE = pattern(
    # Where a statement is due, `<` opens an element.
    rf"(?<=[{{}};:)>/@\n])[ \t]*+(?P<element>)(?=<[A-Za-z]|<!--)|(?P<comment>{_COMMENT})"
    rf"|{_LITERAL}|{CODE_COMMENT}|(?P<line>@:)|(?P<template>@(?=<))|(?P<at>@)"
    r"|(?P<open>\{)|(?P<close>\})"
)
_STATEMENT_ENDS = ("{", "}", ";", ":", ")", "else")
_HTML_COMMENT = pattern(r"<!--.*?(?:-->|\Z)")
_MEMBERS = pattern(r"(?:code|functions)\s*+\{")
_SECTION = pattern(rf"section\s++{NAME}\s*+\{{")
_STATEMENT = pattern(r"(?:if|for|foreach|while|switch|lock|using)\s*+(?=\()|(?:do|try)\s*+(?=\{)")
_CONTINUATION = pattern(rf"(?:\s|{_COMMENT})*+(?P<word>else\s++if|else|catch|finally)\b\s*+")
_LOOP_CONDITION = pattern(r"\s*+while\s*+(?=\()")
_BEFORE_BLOCK = pattern(r"\s*+(?:when\s*+\([^{]*+)?\{")
_IMPLICIT = pattern(rf"(?:await\s++)?{NAME}")
_STEP = pattern(rf"[?!]?\.{NAME}|(?P<bracket>[?!]?(?=[(\[]))")
_COMPONENT = pattern(rf"(?=[A-Z]){NAME}(?:\.{NAME})*+(?![:-])")
_CODE_ATTRIBUTE = pattern(r"@(?:on\w++|bind[\w-]*+(?::(?:get|set|after))?|ref|key|attributes)")
_MODEL_ATTRIBUTES = ("asp-for", "asp-validation-for")
_TEXT_PARAMETERS = tuple(
    words("Caption Class Description Header Icon Id Label Message Name Placeholder Text Title")
)
_PATH = pattern(rf"!?{NAME}(?:\.{NAME})*+")
_QUOTED_CODE = pattern(r"""[^"'(\n]*+""")
_CONTEXT = pattern(rf"""\sContext=["']({NAME})["']""")


class Markup:
    """Each method that reads returns where it stopped."""

    def __init__(
        self, out: Translation, directives: dict[int, re.Match[str]], model: str, is_component: bool
    ) -> None:
        """`directives` are by where their keywords end. `model` declares the view's `Model`."""
        self._out, self._text, self._directives = out, out.text, directives
        self._is_component = is_component
        contexts = "".join(f"var {name}; " for name in sorted(set(_CONTEXT.findall(out.text))))
        self._opening = f"_Render() {{ {model}{contexts}"

    def write(self) -> None:
        self._out.write(self._opening)
        self._markup(0)
        self._out.write("} ")

    def _markup(self, position: int, until: str = "") -> int:
        """To the end of the text, of the `element` that starts here, or of the `line`."""
        depth, own = 0, ""
        while token := _MARKUP.search(self._text, position):
            position = token.end()
            if token["at"]:
                position = self._transition(position)
            elif token["tag"]:
                position, is_open = self._tag(token)
                own = own or token["tag"]
                depth += is_open and token["tag"] == own
            elif token["end"]:
                self._component(token.start() + 2, "_ = typeof(", ");")
                depth -= token["end"][2:-1].strip() == own
            elif token["feed"] and until == "line":
                return position
            if until == "element" and depth <= 0:
                return position
        return len(self._text)

    def _component(self, start: int, before: str, after: str) -> str:
        if not (self._is_component and (name := _COMPONENT.match(self._text, start))):
            return ""
        self._statement(before, *name.span(), after)
        return self._out.spelling(*name.span())

    def _statement(self, before: str, start: int, end: int, after: str) -> None:
        self._out.catch_up(start)
        self._out.write(before)
        self._out.copy(start, end)
        self._out.write(after)

    def _tag(self, opening: re.Match[str]) -> tuple[int, bool]:
        """Also says whether an end tag is due."""
        component = self._component(opening.start("tag"), "new ", "();")
        position = opening.end()
        while (token := _IN_TAG.search(self._text, position)) and not token["end"]:
            position = token.end()
            if token["at"]:
                position = self._transition(position)
            elif token["name"]:
                position = self._attribute(token, component)
        if token is None:
            return len(self._text), False
        return token.end(), token["end"] == ">" and opening["tag"] not in VOID_ELEMENTS

    def _attribute(self, token: re.Match[str], component: str) -> int:
        name, quote, start, text = token["name"], token["quote"], token.end(), self._text
        is_parameter = bool(component) and name[0].isupper() and name.isidentifier()
        if is_parameter:
            self._statement(f"new {component}().", *token.span("name"), " = 0;")
        path = _PATH.match(text, start)
        if quote and path and text.startswith(quote, path.end()):
            if name in _MODEL_ATTRIBUTES and not self._is_component:
                self._statement("_ = Model.", *path.span(), ";")
            elif is_parameter and not name.endswith(_TEXT_PARAMETERS):
                # Only the parameter's type tells code from a string, so this is not rewritten.
                for step in re.finditer(r"[^.]+", path[0]):
                    first, last = start + step.start(), start + step.end()
                    self._out.write("." if step.start() else "_ = ")
                    self._out.stand_in(self._out.spelling(first, last), first, last)
                self._out.write(";")
        is_code = _CODE_ATTRIBUTE.fullmatch(name) or (
            is_parameter and "=>" in text[start : start + 40].partition(quote or " ")[0]
        )
        if is_code and quote and self._is_component and not text.startswith(("@", quote), start):
            end = self._end_of_quoted_code(start, quote)
            self._statement("_ = ", start, end, ";")
            return end + 1
        position = start
        while (inner := _IN_VALUE[quote].search(text, position)) and inner["end"] is None:
            position = self._transition(inner.end()) if inner["at"] else inner.end()
        return inner.end() if inner else len(text)

    def _end_of_quoted_code(self, position: int, quote: str) -> int:
        """Inside brackets, it may have quotes of its own."""
        while plain := _QUOTED_CODE.match(self._text, position):
            position = plain.end()
            if position == len(self._text) or self._text[position] == quote:
                break
            is_bracket = self._text[position] == "("
            position = after_brackets(self._text, position) if is_bracket else position + 1
        return position

    def _transition(self, start: int) -> int:
        """What follows an `@` in markup."""
        out, text = self._out, self._text
        if text.startswith("{", start):
            # Its variables are the whole view's.
            return self._code(start + 1)
        if members := _MEMBERS.match(text, start):
            out.write("} ")
            end = self._code(members.end(), is_kept=True)
            out.write(self._opening)
            return end
        if section := _SECTION.match(text, start):
            return section.end()
        if statement := _STATEMENT.match(text, start):
            return self._compound(start, statement.end())
        name = _IMPLICIT.match(text, start)
        if name and (directive := self._directives.get(name.end())):
            if directive["key"] == "inject":
                out.write("} ")
                out.keep(*directive.span("value"))
                out.write(f"; {self._opening}")
            return directive.end()
        end = self._end_of_expression(start)
        if end > start:
            self._statement("_ = ", start, end, ";")
        return end

    def _end_of_expression(self, start: int) -> int:
        if self._text.startswith("(", start):
            return after_brackets(self._text, start)
        if not (name := _IMPLICIT.match(self._text, start)):
            return start
        end = name.end()
        while step := _STEP.match(self._text, end):
            is_bracket = step["bracket"] is not None
            end = after_brackets(self._text, step.end()) if is_bracket else step.end()
        return end

    def _compound(self, start: int, position: int) -> int:
        """A statement such as `if`, with the clauses that continue it."""
        text, is_do = self._text, self._text.startswith("do", start)
        while True:
            if text.startswith("(", position):
                position = after_brackets(text, position)
            if not (block := _BEFORE_BLOCK.match(text, position)):
                self._statement("", start, position, ";")
                return position
            self._out.copy(start, block.end())
            position = self._code(block.end())
            self._out.write("}")
            if is_do and (condition := _LOOP_CONDITION.match(text, position)):
                start, position = position, condition.end()
            elif clause := _CONTINUATION.match(text, position):
                start, position = clause.start("word"), clause.end()
            else:
                return position

    def _code(self, start: int, *, is_kept: bool = False) -> int:
        """Statements or members, up to the brace that closes them, which is left out."""
        out, text, position, depth = self._out, self._text, start, 0
        add = out.keep if is_kept else out.copy
        while token := _CODE.search(text, position):
            position = token.end()
            is_due = _is_statement_due(text, start, token.start())
            if token["element"] is not None and not is_due:
                position += 1
            elif token["template"]:
                add(start, token.start())
                out.write("() => {")
                start = position = self._markup(position, "element")
                out.write("}")
            elif token.lastgroup in ("element", "comment", "line") or (token["at"] and is_due):
                add(start, token.start())
                start = position = self._markup_in_code(token)
            elif (depth := depth + bool(token["open"]) - bool(token["close"])) < 0:
                add(start, token.start())
                return position
        add(start, len(text))
        return len(text)

    def _markup_in_code(self, token: re.Match[str]) -> int:
        if token["comment"]:
            return token.end()
        if token["at"]:
            return self._transition(token.end())
        if comment := _HTML_COMMENT.match(self._text, token.end()):
            return comment.end()
        end = self._markup(token.end(), "line" if token["line"] else "element")
        self._out.write(";")
        return end


def _is_statement_due(text: str, start: int, offset: int) -> bool:
    """By the code between two offsets."""
    while offset > start and text[offset - 1].isspace():
        offset -= 1
    last_line = text[max(start, offset - 200) : offset].rpartition("\n")[2]
    return offset == start or last_line.endswith(_STATEMENT_ENDS) or "//" in last_line
