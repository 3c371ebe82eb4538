"""Draw a graph as Mermaid or DOT. Nodes get numbered ids, so that a name is only ever a label."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple


class Arrow(NamedTuple):
    source: str
    target: str
    label: int
    is_guess: bool


def mermaid(labels: Mapping[str, str], arrows: Sequence[Arrow]) -> Iterator[str]:
    ids = _ids(labels)
    yield "flowchart LR"
    for name, label in labels.items():
        text = re.sub(r"[^\w ./(),@-]", lambda found: f"#{ord(found[0])};", label)
        yield f'  {ids[name]}["{text}"]'
    for source, target, count, is_guess in arrows:
        yield f"  {ids[source]} {'-.->' if is_guess else '-->'}|{count}| {ids[target]}"


def dot(labels: Mapping[str, str], arrows: Sequence[Arrow]) -> Iterator[str]:
    ids = _ids(labels)
    yield "digraph dependencies {"
    yield "  rankdir=LR; node [shape=box];"
    for name, label in labels.items():
        shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in label)
        text = shown.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        yield f'  {ids[name]} [label="{text}"];'
    for source, target, count, is_guess in arrows:
        yield f"  {ids[source]} -> {ids[target]} [label={count}{', style=dashed' * is_guess}];"
    yield "}"


def _ids(labels: Mapping[str, str]) -> dict[str, str]:
    return {name: f"n{number}" for number, name in enumerate(labels)}
