"""Tell from a crate's text which files hold a method or a macro, so that no others are parsed."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from symscout.multirepo.libraries.environments.scanning import Texts

_ITEM = re.compile(
    r"(?P<start>[\n{])(?P<indent>[ \t]*+)"
    r"(?:(?:pub(?:\([\w: ]*\))?|unsafe|const|async|default|auto) )*+"
    r"(?:impl\b(?P<head>[^{;]{1,1000})(?=\{)|trait (?P<trait>\w+)|(?:fn|type) (?P<member>\w+)"
    r"|macro_rules! +(?P<macro>\w+)|(?P<export>#\[macro_export))"
)
_ARGUMENTS = re.compile(r"<[^<>]*>")
_DEEPEST = 6


class Block(NamedTuple):
    """An `impl` block, or with no `type` a trait's own."""

    path: str
    type: str
    trait: str


@dataclass
class Contents:
    # By the name of a function or an associated type in them.
    blocks: dict[str, list[Block]] = field(default_factory=dict)
    # By type, the traits that it implements.
    traits: dict[str, set[str]] = field(default_factory=dict)
    # The files of each exported one.
    macros: dict[str, list[str]] = field(default_factory=dict)


def contents_of(texts: Texts) -> Contents:
    """It goes by indentation, and what it finds is checked when the file is parsed."""
    found = Contents()
    for path, text in texts:
        block, indent, is_exported = None, 0, False
        for item in _ITEM.finditer(f"\n{text}"):
            is_inside = block is not None and (item["start"] == "{" or len(item["indent"]) > indent)
            if item["export"] or item["macro"]:
                if item["macro"] and is_exported:
                    found.macros.setdefault(item["macro"], []).append(path)
                is_exported = bool(item["export"])
            elif item["member"]:
                block = block if is_inside else None
                if block:
                    found.blocks.setdefault(item["member"], []).append(block)
            elif not is_inside:
                names = _implemented(item["head"]) if item["head"] else ("", item["trait"])
                block, indent = Block(path, *names), len(item["indent"])
                found.traits.setdefault(block.type, set()).add(block.trait)
    return found


def _implemented(head: str) -> tuple[str, str]:
    """The type and the trait in what follows `impl`."""
    head = " ".join(head.replace("->", "").split()).partition(" where")[0]
    for _ in range(_DEEPEST):
        head = _ARGUMENTS.sub("", head)
    trait, _, implementer = head.rpartition(" for ")
    return _last_word(implementer) or "?", _last_word(trait)


def _last_word(text: str) -> str:
    return re.split(r"[\s:&]", text.strip())[-1]
