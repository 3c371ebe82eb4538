"""Doubt a use that the graph takes for something from outside the repository."""

import re
from posixpath import splitext

from symscout.core.spellings import Form, Spelling
from symscout.editing.renaming.family import Family
from symscout.editing.renaming.sites import OTHER, UNKNOWN, Verdict, uncertain

# A relative path or an alias for one, which no package's name is like.
_OWN_MODULE = re.compile(r"\.|[@~]/|[#$]\w+/")
_GLOBAL_OBJECTS = frozenset({"_G", "_ENV", "global", "globalThis", "self", "window"})


def of_outside(family: Family, language: str, spelling: Spelling, before: str) -> Verdict:
    """The verdict on a use that seems to be external. `before` is its line up to the word."""
    # In Go an import that leads outside is of a downloaded version, even if ours has its name.
    if family.semantics.packages_name_themselves and spelling.is_through_import:
        return OTHER
    last = re.split(r"\W+", spelling.qualifier.strip("\"'`"))[-1]
    for member in family.members.values():
        holders = member.qualified_name.split(".")[-2:-1] or _module_names(member.path)
        if last in holders:
            return uncertain(f"{last} was not resolved, and may be the one that has it")
    is_inside = not family.is_member and _may_be_inside(family, spelling.qualifier.strip("\"'`"))
    if spelling.form is Form.IMPORT:
        return uncertain("its module was not found, and may offer it") if is_inside else OTHER
    if family.is_associated:
        return UNKNOWN
    if not spelling.qualifier:
        return UNKNOWN if before.endswith("$") else OTHER
    # Java sees the top level of a Kotlin file as a class, which the file may name as it likes.
    is_facade = family.symbol.language == "kotlin" and language != "kotlin"
    if is_inside or (not family.is_member and is_facade):
        return uncertain(f"{last} was not resolved, and may be the one that has it")
    if family.is_extension:
        return uncertain("it may call the extension")
    naming = family.naming
    is_open = family.is_member and (naming.is_duck_typed or naming.forwards_members)
    is_standard = family.word in family.semantics.common_members
    if is_open and not (spelling.is_through_import or is_standard):
        return uncertain("its receiver is declared as an outside type, but may hold ours")
    return OTHER


def _may_be_inside(family: Family, path: str) -> bool:
    """Whether the path starts at something that holds the symbol."""
    is_global = path in _GLOBAL_OBJECTS and family.semantics.family in ("javascript", "lua")
    scoped, first = "/".join(path.split("/")[:2]), re.split(r"[./:\\]", path)[0]
    is_held = not family.holders.isdisjoint((first, scoped))
    return is_global or is_held or bool(_OWN_MODULE.match(path))


def _module_names(path: str) -> list[str]:
    """The file's stem and its folder, either of which an import may end in."""
    return splitext(path)[0].split("/")[-2:]
