"""An Astro component as TypeScript: its front matter, and a function of its markup's code."""

import re

from symscout.languages.templates.markup import (
    CODE_COMMENT,
    COMMENT,
    STRING,
    TAG_NAME,
    VOID_ELEMENTS,
    end_of_raw_text,
)
from symscout.languages.templates.translation import NAME, Translation, pattern

_OPENING_FENCE = pattern(rf"(?:\s|{COMMENT})*+---")
_CLOSING_FENCE = pattern(r"\n[ \t]*+---")
_MARKUP = pattern(rf"{COMMENT}|(?P<end></[^<>]*+>)|<(?P<tag>{TAG_NAME}|(?=>))|(?P<code>\{{)")
_IN_TAG = pattern(r""""[^"]*+"|'[^']*+'|(?P<code>\{)|(?P<template>`)|(?P<end>/?>)""")
_IN_TEMPLATE_STRING = pattern(r"\\.|(?P<code>\$\{)|(?P<end>`)")
# Only where an operand is due does `<` open an element, and `/` a regular expression.
_OPERAND_DUE = rf"(?:(?<=[(\[{{,=>?:&|])|(?<=\breturn))(?:\s|{CODE_COMMENT})*+"
_CODE = pattern(
    rf"{_OPERAND_DUE}(?:(?P<element>)(?=<[A-Za-z>]|<!--)|/(?:[^/\\\n]|\\.)++/)"
    rf"|{STRING}|{CODE_COMMENT}|(?P<template>`)|(?P<open>\{{)|(?P<close>\}})"
)
_NEXT_ELEMENT = pattern(r"\s*+<(?:[A-Za-z>]|!--)")
_COMPONENT = pattern(rf"(?=[A-Z]|\w+\.){NAME}(?:\.{NAME})*+")
_IS_DATA = pattern(r"""\btype=["'](?!module|text/(?:javascript|partytown))""")


def write_astro(out: Translation) -> None:
    start = 0
    opening = _OPENING_FENCE.match(out.text)
    if opening and (closing := _CLOSING_FENCE.search(out.text, opening.end())):
        out.keep(opening.end(), closing.start() + 1)
        start = closing.end()
    out.write(";")
    out.stand_in("export default function ()", start, start)
    out.write(" { [")
    _Writer(out).markup(start, is_nested=False)
    out.catch_up(len(out.text.rstrip()))
    out.write("] ")
    out.stand_in("}", len(out.text.rstrip()), len(out.text.rstrip()))


class _Writer:
    """Markup becomes the items of an array. Each method returns where it stopped reading."""

    def __init__(self, out: Translation) -> None:
        self._out, self._text = out, out.text

    def markup(self, position: int, *, is_nested: bool) -> int:
        """In an expression, markup ends with the last of a run of elements."""
        depth = 0
        while token := _MARKUP.search(self._text, position):
            position = token.end()
            if token["code"]:
                position = self._item(position)
            elif token["end"]:
                depth -= 1
                self._component(token.start() + 2, is_opened=False)
            elif token["tag"] is not None:
                position, is_open = self._element(token)
                depth += is_open
            if is_nested and depth <= 0 and not _NEXT_ELEMENT.match(self._text, position):
                return position
        return len(self._text)

    def _component(self, start: int, *, is_opened: bool) -> None:
        if name := _COMPONENT.match(self._text, start):
            self._out.copy(*name.span())
            self._out.write("()," if is_opened else ",")

    def _element(self, opening: re.Match[str]) -> tuple[int, bool]:
        """Also says whether an end tag is due."""
        tag, position = opening["tag"], opening.end()
        self._component(opening.start("tag"), is_opened=True)
        while (token := _IN_TAG.search(self._text, position)) and not token["end"]:
            position = token.end()
            if token["code"]:
                position = self._item(position)
            elif token["template"]:
                position = self._template_string(token.start())
                self._out.write(",")
        if token is None:
            return len(self._text), False
        if token["end"] == "/>" or tag in VOID_ELEMENTS:
            return token.end(), False
        attributes = self._text[opening.end() : token.start()]
        if tag not in ("script", "style") and "is:raw" not in attributes:
            return token.end(), True
        end = end_of_raw_text(self._text, re.escape(tag), token.end())
        if tag == "script" and not _IS_DATA.search(attributes):
            # A script is a module of its own.
            self._out.write("() => {")
            self._out.keep(token.end(), end)
            self._out.write("},")
        return end, True

    def _item(self, start: int) -> int:
        end = self._code(start)
        self._out.write(",")
        return end

    def _code(self, start: int) -> int:
        """Up to the brace that closes it, which is left out."""
        out, position, depth = self._out, start, 0
        while token := _CODE.search(self._text, position):
            position = token.end()
            if token["element"] is not None:
                out.copy(start, position)
                out.write("[")
                start = position = self.markup(position, is_nested=True)
                out.write("]")
                # What follows an element is no operand, though it comes after a `>`.
                position += self._text.startswith("<", position)
            elif token["template"]:
                out.copy(start, token.start())
                start = position = self._template_string(token.start())
            elif (depth := depth + bool(token["open"]) - bool(token["close"])) < 0:
                out.copy(start, token.start())
                return position
        return len(self._text)

    def _template_string(self, start: int) -> int:
        position = start + 1
        while token := _IN_TEMPLATE_STRING.search(self._text, position):
            position = token.end()
            if token["end"]:
                self._out.copy(start, position)
                return position
            if token["code"]:
                self._out.copy(start, position)
                position = self._code(position)
                start = position - 1
        return len(self._text)
