"""JSON, which may have comments and trailing commas. What is added takes on the file's layout."""

import json
import re
from decimal import Decimal
from typing import Any, NamedTuple

from symscout.agents.formats.config import Config, Keys, dotted, nested
from symscout.agents.formats.text import FormatError, line_end, newline_of
from symscout.languages.inspection.data_syntax import Problem
from symscout.languages.jsonc import COMMENT, TRAILING_COMMA

# Numbers of any size, and NaN, must compare equal to themselves.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=Decimal, parse_constant=str)
_GAP = re.compile(r"[\s,:]*")
_COMMA = re.compile(r"\s*,")
_MARGIN = re.compile(r"[ \t]*")
_FIRST_INDENT = re.compile(r'^([ \t]+)"', re.MULTILINE)
_SPREAD_STRINGS = re.compile(r'\[\n\s*((?:"(?:\\.|[^"\\])*+",?\n\s*)+)\]')
_SHORT_LIST = 60


class _Member(NamedTuple):
    key: str | int
    start: int
    value: int
    end: int


class JsonConfig(Config):
    FORMAT = "JSON"

    def _read(self) -> dict[str, Any]:
        # Both keep the text's offsets: one lacks the comments, the other trailing commas too.
        self._code = self._plain = self.text
        try:
            # Claude Code's file can be megabytes long, and is strict JSON.
            data = _DECODER.decode(self.text)
        except json.JSONDecodeError:
            data = self._read_leniently()
        if not isinstance(data, dict):
            raise FormatError("it is not a JSON object")
        return data

    def _read_leniently(self) -> object:
        self._code = COMMENT.sub(self._blanked, self.text)
        self._plain = TRAILING_COMMA.sub(self._blanked, self._code)
        try:
            return _DECODER.decode(self._plain) if self._code.strip() else {}
        except json.JSONDecodeError as error:
            problem = Problem.at(self.text, error.pos, error.msg.removesuffix(" at"))
            raise self._invalid(problem) from None

    def _blanked(self, found: re.Match[str]) -> str:
        if found[0].startswith("/*") and not found[0][2:].endswith("*/"):
            raise self._invalid(Problem.at(self.text, found.start(), "Unclosed comment"))
        return found[1] or " " * len(found[0])

    def _put(self, keys: Keys, value: object) -> None:
        if not self._code.strip():
            newline = newline_of(self.text)
            is_unended = self.text and not self.text.endswith("\n")
            self.text += newline * bool(is_unended) + "{}" + newline
            self._read()
        outer, depth = self._descend(keys)
        if depth == len(keys):
            is_spread = "\n" in self.text[outer.value : outer.end]
            margin = self._margin(outer.start) if is_spread else None
            self._splice(outer.value, outer.end, self._written(value, margin))
        else:
            self._add(outer, keys[depth], nested(keys[depth + 1 :], value))

    def _add(self, outer: _Member, key: str | int, value: object) -> None:
        members, closer = self._members(outer), outer.end - 1
        at = len(self.text[:closer].rstrip())
        newline, outer_margin = newline_of(self.text), self._margin(outer.value)
        label = f"{json.dumps(key)}: " if isinstance(key, str) else ""
        margin = outer_margin + self._indent
        if members and self._starts_line(members[-1].start):
            margin = self._margin(members[-1].start)
        if "\n" in self.text[at:closer]:
            at, new = line_end(self.text, at), newline + margin + label
            new += self._written(value, margin)
        elif at == outer.value + 1:
            new = newline + margin + label + self._written(value, margin) + newline + outer_margin
        else:
            new = " " + label + self._written(value, None)
        has_trailing_comma = bool(members and _COMMA.match(self._code, members[-1].end))
        self._splice(at, at, new + "," * has_trailing_comma)
        if members and not has_trailing_comma:
            self._splice(members[-1].end, members[-1].end, ",")

    def _remove(self, keys: Keys) -> None:
        (outer, _), (member, _) = self._descend(keys[:-1]), self._descend(keys)
        start, end = len(self.text[: member.start].rstrip()), member.end
        if comma := _COMMA.match(self._code, end):
            self._splice(comma.end() - 1, comma.end(), "")
        if self._starts_line(member.start):
            if self.text[end : line_end(self.text, end)].strip():
                # What follows must not join a comment on the line above.
                start, end = member.start, end + len(_margin_at(self.text, end))
            else:
                start = self.text.rfind("\n", 0, member.start)
                start -= self.text[start - 1] == "\r"
        self._splice(start, end, "")
        before = len(self._code[: member.start].rstrip()) - 1
        if not comma and self._code[before] == ",":
            self._splice(before, before + 1, "")
        inside = outer.value + 1, outer.end - 1 - (len(self._code) - len(self.text))
        if not self.text[slice(*inside)].strip():
            self._splice(*inside, "")

    def _prune(self, keys: Keys) -> None:
        member, _ = self._descend(keys)
        # Anything longer holds a comment.
        if self.text[member.value : member.end] not in ("{}", "[]"):
            return
        if keys:
            self.remove(keys, prune=True)
        elif self.text.strip() == "{}":
            self.text = ""

    def _descend(self, keys: Keys) -> tuple[_Member, int]:
        """The last member on the way that exists, and how many keys lead to it."""
        start = len(self._plain) - len(self._plain.lstrip())
        member = _Member("", start, start, len(self._plain.rstrip()))
        for depth, key in enumerate(keys):
            found = [each for each in self._members(member) if each.key == key]
            if not found:
                return member, depth
            if len(found) > 1:
                raise FormatError(f"{dotted(keys[: depth + 1])} is there twice")
            member = found[0]
        return member, len(keys)

    def _members(self, outer: _Member) -> list[_Member]:
        members: list[_Member] = []
        end = outer.value + 1
        while (start := self._next_token(end)) < outer.end - 1:
            key, value = len(members), start
            if self._plain[outer.value] == "{":
                key, end = _DECODER.raw_decode(self._plain, start)
                value = self._next_token(end)
            _, end = _DECODER.raw_decode(self._plain, value)
            members.append(_Member(key, start, value, end))
        return members

    def _next_token(self, offset: int) -> int:
        gap = _GAP.match(self._plain, offset)
        return gap.end() if gap else offset

    def _written(self, value: object, margin: str | None) -> str:
        """A value as JSON: on one line, unless a margin for further lines is given."""
        if margin is None:
            return json.dumps(value)
        text = _SPREAD_STRINGS.sub(_joined_if_short, json.dumps(value, indent=self._indent))
        return text.replace("\n", newline_of(self.text) + margin)

    @property
    def _indent(self) -> str:
        return found[1] if (found := _FIRST_INDENT.search(self.text)) else "  "

    def _margin(self, offset: int) -> str:
        return _margin_at(self.text, self.text.rfind("\n", 0, offset) + 1)

    def _starts_line(self, offset: int) -> bool:
        return "\n" in self.text[len(self.text[:offset].rstrip()) : offset]

    def _splice(self, start: int, end: int, new: str) -> None:
        self.text = self.text[:start] + new + self.text[end:]


def _margin_at(text: str, offset: int) -> str:
    return found[0] if (found := _MARGIN.match(text, offset)) else ""


def _joined_if_short(found: re.Match[str]) -> str:
    joined = re.sub(r"\n\s*", " ", found[1].rstrip())
    return f"[{joined}]" if len(joined) <= _SHORT_LIST else found[0]
