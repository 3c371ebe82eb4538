"""Read `mix.exs`."""

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.units import line_at
from symscout.languages.imports import Layout
from symscout.languages.packages import (
    Ecosystem,
    Manifest,
    Requirement,
    first,
    without_hash_comments,
)

_DEPENDENCY = lazy_pattern(r'\{:(\w+),\s*(?:"([~<>=\d][^"]*)"|(?=\w+: ))([^{}]*)}')


def _read(layout: Layout, path: str) -> Manifest:
    text = without_hash_comments(layout.read(path))
    found = (
        Requirement(m[1], m[2] or "", line_at(text, m.start()), _group(m[3]))
        for m in _DEPENDENCY.finditer(text)
    )
    version = first(r'(?:@version|\bversion:)\s+"(.+?)"', text)
    return Manifest(first(r"\bapp:\s*:(\w+)", text), version, found, ("lib/",))


def _group(options: str) -> str:
    return first(r"only:\W+(\w+)", options) or first(r"(optional): true", options)


MIX = Ecosystem("mix", "elixir", ("mix.exs",), _read)
