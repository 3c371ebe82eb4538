"""TOML. A new table goes at the end of the file, and a new key at the end of its table."""

import json
import re
import tomllib
from typing import Any, NamedTuple

from symscout.agents.formats.config import Config, Keys
from symscout.agents.formats.text import appended, cut, line_end, newline_of
from symscout.languages.inspection.data_syntax import CHECKERS
from symscout.languages.supported.toml.keys import scan_keys

_KEY = re.compile(r"""(?:"[^"]*"|'[^']*'|[^=])*=[ \t]*""")
# Up to a server's depth, a table gets a header, so that keys can be added to it later.
_HEADER_KEYS = 2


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
            self.text = self.text[: key.end()] + _written(value) + self.text[same[0].end :]
        elif len(keys) > _HEADER_KEYS and keys[:-1] in headers:
            self._add_key(statements, keys, value)
        elif isinstance(value, dict):
            rows = [f"[{'.'.join(map(str, keys))}]", *map(_pair, value, value.values())]
            self.text = appended(self.text, "\n".join(rows))

    def _add_key(self, statements: list[_Statement], keys: Keys, value: object) -> None:
        table: Keys = ()
        at = 0
        for each in statements:
            table = each.keys if each.is_header else table
            at = line_end(self.text, each.end) if table == keys[:-1] else at
        new = newline_of(self.text) + _pair(keys[-1], value)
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
    return json.dumps(value, ensure_ascii=False)
