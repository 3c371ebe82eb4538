"""Syntax errors in the formats that have no grammar: JSON, TOML, YAML and style sheets."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from typing import NamedTuple, NoReturn, Self

from symscout.core.units import line_at
from symscout.languages.jsonc import COMMENT, TRAILING_COMMA

# The programs that read these allow comments and trailing commas.
_LENIENT_JSON = re.compile(
    r"\.jsonc$|(?:^|/)(?:[tj]sconfig[^/]*|\.?devcontainer|\.eslintrc|deno|turbo)\.json$"
    r"|(?:^|/)\.(?:vscode|zed|gemini)/"
)
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
_STYLE_TOKEN = re.compile(
    r"""/\*(?s:.*?)\*/|url\([^)"'\n]*\)|"(?:\\(?s:.)|[^"\\\n])*"|'(?:\\(?s:.)|[^'\\\n])*'|\\."""
    r"""|//.*|(?P<open>[{(\[])|(?P<close>[})\]])|(?P<unclosed>/\*|["'])"""
)
_PARTNERS = {"}": "{", ")": "(", "]": "["}


class Problem(NamedTuple):
    """Both count from 1, and the column counts characters."""

    line: int
    column: int
    message: str

    @classmethod
    def at(cls, text: str, offset: int, message: str) -> Self:
        offset = min(offset, len(text))
        return cls(line_at(text, offset), offset - text.rfind("\n", 0, offset), message)


def _json(path: str, text: str) -> Iterator[Problem]:
    liberties: list[Problem] = []

    def blanked(found: re.Match[str]) -> str:
        if found[1]:
            return found[0]
        what = "trailing commas" if found[0] == "," else "comments"
        liberties.append(Problem.at(text, found.start(), f"JSON allows no {what}"))
        return re.sub(r"[^\n]", " ", found[0])

    def refuse(word: str) -> NoReturn:
        raise json.JSONDecodeError(f"JSON has no {word}", text, max(text.find(word), 0))

    try:
        bare = TRAILING_COMMA.sub(blanked, COMMENT.sub(blanked, text))
        json.loads(bare, parse_constant=refuse, parse_int=str)
    except json.JSONDecodeError as error:
        yield Problem(error.lineno, error.colno, error.msg.removesuffix(" at"))
    except RecursionError:
        yield Problem(1, 1, "nested too deeply")
    if not _LENIENT_JSON.search(path):
        yield from liberties


def _toml(_: str, text: str) -> Iterator[Problem]:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place, message = _TOML_PLACE.search(str(error)), _TOML_PLACE.sub("", str(error))
        if place and place[1]:
            yield Problem(int(place[1]), int(place[2]), message)
        else:
            yield Problem.at(text, len(text.rstrip()), message)
    except (RecursionError, ValueError) as error:
        yield Problem(1, 1, str(error))


def _yaml(_: str, text: str) -> Iterator[Problem]:
    import yaml

    try:
        # Composing builds no objects, so any tag is harmless.
        list(yaml.compose_all(text, yaml.SafeLoader))
    except yaml.MarkedYAMLError as error:
        offset = error.problem_mark.index if error.problem_mark else 0
        yield Problem.at(text, offset, error.problem or "not YAML")
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        yield Problem.at(text, getattr(error, "position", 0), str(error).partition("\n")[0])


def _style(_: str, text: str) -> Iterator[Problem]:
    """Browsers pass over what they do not know, so only the nesting can be wrong."""
    opened: list[re.Match[str]] = []
    for token in _STYLE_TOKEN.finditer(text):
        if token["open"]:
            opened.append(token)
        elif token["close"] and opened and opened[-1][0] == _PARTNERS[token[0]]:
            opened.pop()
        elif token["close"] or token["unclosed"]:
            yield Problem.at(text, token.start(), f"unmatched {token[0]!r}")
    for token in opened:
        yield Problem.at(text, token.start(), f"unmatched {token[0]!r}")


CHECKERS: dict[str, Callable[[str, str], Iterator[Problem]]] = {
    "json": _json,
    "toml": _toml,
    "yaml": _yaml,
    "css": _style,
    "scss": _style,
}
