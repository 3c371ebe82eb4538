"""TOML. A new table goes at the end of the file, and a new key at the end of its table."""

import json
import re
import textwrap
import tomllib
from typing import Any, NamedTuple

from symscout.agents.formats.config import Config, Keys
from symscout.agents.formats.text import appended, cut, line_end, newline_of
from symscout.languages.inspection.data_syntax import CHECKERS
from symscout.languages.supported.toml.keys import scan_keys

_KEY = re.compile(r"""(?:"[^"]*"|'[^']*'|[^=])*=[ \t]*""")
# Up to a server's depth, a table gets a header, so that keys can be added to it later.
_HEADER_KEYS = 2
_WIDTH = 100


class _Statement(NamedTuple):
    keys: Keys
    start: int
    end: int
    is_header: bool


class TomlConfig(Config):
    FORMAT = "TOML"

    def _read(self) -> dict[str, Any]:
        for problem in CHECKERS["toml"]("", self.text):
            raise self._invalid(problem)
        # NaN must compare equal to itself.
        return tomllib.loads(self.text, parse_float=str)

    def _put(self, keys: Keys, value: object) -> None:
        statements = self._statements()
        same = [each for each in statements if each.keys == keys and not each.is_header]
        headers = {each.keys for each in statements if each.is_header}
        if same and (key := _KEY.match(self.text, same[0].start)):
            new = self._replacement(keys, self.text[key.end() : same[0].end], value)
            self.text = self.text[: key.end()] + new + self.text[same[0].end :]
        elif len(keys) > _HEADER_KEYS and keys[:-1] in headers:
            self._add_key(statements, keys, value)
        elif isinstance(value, dict):
            rows = [f"[{'.'.join(map(str, keys))}]", *map(_pair, value, value.values())]
            self.text = appended(self.text, "\n".join(rows))

    def _replacement(self, keys: Keys, written: str, value: object) -> str:
        """A list that only gains items at its start keeps its comments and layout."""
        old, newline = self.items(keys), newline_of(self.text)
        added = value[: -len(old)] if old and isinstance(value, list) else []
        if added and added + old == value and all(map(_is_word, added)):
            gap = "" if written[1] in "\r\n" else f"{newline}  "
            return f"[\n{_rows(added)}".replace("\n", newline) + gap + written[1:]
        return _written(value).replace("\n", newline)

    def _add_key(self, statements: list[_Statement], keys: Keys, value: object) -> None:
        table: Keys = ()
        at = 0
        for each in statements:
            table = each.keys if each.is_header else table
            at = line_end(self.text, each.end) if table == keys[:-1] else at
        new = f"\n{_pair(keys[-1], value)}".replace("\n", newline_of(self.text))
        self.text = self.text[:at] + new + self.text[at:]

    def _remove(self, keys: Keys) -> None:
        for each in reversed(self._statements()):
            if each.keys[: len(keys)] == keys:
                self.text = cut(self.text, each.start, each.end, with_gap=each.is_header)

    def _prune(self, keys: Keys) -> None:
        """The tables around a new one are never written, so a header there is the user's."""

    def _statements(self) -> list[_Statement]:
        # An entry's end is known only once the scan has passed it.
        entries = list(scan_keys(self.text))
        keys = {each: (*filter(None, each.container.split(".")), each.name) for each in entries}
        return [
            _Statement(
                (*keys[each.parent], *keys[each]) if each.parent else keys[each],
                each.start,
                each.end,
                self.text[each.start] == "[",
            )
            for each in entries
        ]


def _pair(key: str | int, value: object) -> str:
    return f"{key} = {_written(value)}"


def _written(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(map(_pair, value, value.values()))} }}"
    # Strings, booleans and lists of them are written as in JSON, short of its surrogate pairs.
    text = json.dumps(value, ensure_ascii=False)
    # A row must not end within a string.
    if isinstance(value, list) and len(text) > _WIDTH and all(map(_is_word, value)):
        return f"[\n{_rows(value)}\n]"
    return text


def _is_word(value: object) -> bool:
    return isinstance(value, str) and value.isidentifier()


def _rows(words: list[str]) -> str:
    text = " ".join(f"{_written(word)}," for word in words)
    return textwrap.indent(textwrap.fill(text, _WIDTH - 2, break_long_words=False), "  ")
