"""Doubt a use that the graph takes for something from outside the repository."""

import re
from posixpath import splitext

from symscout.core.spellings import Form, Spelling
from symscout.editing.renaming.family import Family
from symscout.editing.renaming.sites import OTHER, UNKNOWN, Verdict, uncertain

# A relative path or an alias for one, which no package's name is like.
_OWN_MODULE = re.compile(r"""["']?(?:\.|[@~]/|[#$]\w)""")


def of_outside(family: Family, spelling: Spelling, before: str) -> Verdict:
    """`before` is its line up to the word."""
    last = re.split(r"\W+", spelling.qualifier.strip("\"'`"))[-1]
    for member in family.members.values():
        holders = member.qualified_name.split(".")[-2:-1] or _module_names(member.path)
        if last in holders:
            return uncertain(f"{last} was not resolved, and may be the one that has it")
    if spelling.form is Form.IMPORT:
        is_inside = _OWN_MODULE.match(spelling.qualifier) and not family.is_member
        return uncertain("its module was not found, and may offer it") if is_inside else OTHER
    if not spelling.qualifier:
        return UNKNOWN if before.endswith("$") else OTHER
    if family.is_extension:
        return uncertain("it may call the extension")
    naming = family.naming
    is_open = family.is_member and (naming.is_duck_typed or naming.has_smart_pointers)
    is_standard = family.word in family.semantics.common_members
    if is_open and not (spelling.is_through_import or is_standard):
        return uncertain("its receiver is declared as an outside type, but may hold ours")
    return OTHER


def _module_names(path: str) -> list[str]:
    """The file's stem and its folder, either of which an import may end in."""
    return splitext(path)[0].split("/")[-2:]
