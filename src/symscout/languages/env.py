"""Env files, which are read for the names of their variables and nothing else."""

import re

from symscout.core.facts import Facts
from symscout.core.symbols import Definition, Kind, Slots
from symscout.core.units import split_lines

# A quoted value runs to its closing quote, however many lines that takes, or to the end.
_ENTRY = re.compile(
    r"""[ \t]*(?:export[ \t]+)?(?P<name>[A-Za-z_][\w.-]*)[ \t]*=(?!=)[ \t]*"""
    r"""(?P<value>(?:(?P<quote>"{3}|'{3}|["'`])(?s:\\.|.)*?(?:(?P=quote)|\Z))?(?:\\\n|.)*)\n?"""
    r"""|.*\n?"""
)
_SHORTEST_ENCODED = 12


def names_only(text: str) -> str:
    """The file with `NAME=` on each line that sets a variable, and every other line empty."""
    kept = []
    for entry in _ENTRY.finditer(text):
        name = entry["name"] or ""
        # The padded last line of an unquoted base64 value looks like an empty assignment.
        is_encoded = name.isalnum() and not name.isupper() and len(name) >= _SHORTEST_ENCODED
        if name and (entry["value"] or not is_encoded):
            kept.append(f"{name}=")
        kept.append("\n" * entry[0].count("\n"))
    return "".join(kept)


def entry_spans(text: str) -> dict[str, tuple[int, int]]:
    """In the file as it is written, where each variable is first set."""
    spans: dict[str, tuple[int, int]] = {}
    for entry in _ENTRY.finditer(text):
        if entry["name"]:
            margin = len(entry[0]) - len(entry[0].lstrip())
            spans.setdefault(entry["name"], (entry.start() + margin, entry.end("value")))
    return spans


def env_facts(names: str) -> Facts:
    """The variables in the output of `names_only`."""
    found: dict[str, Definition] = {}
    for number, line in enumerate(split_lines(names), 1):
        if name := line.removesuffix("="):
            where = (number,) * 4
            found.setdefault(name, Definition(name, name, Kind.VARIABLE, *where, signature=line))
    slots = Slots()
    for definition in found.values():
        slots.assign(definition)
    return Facts(list(found.values()))
