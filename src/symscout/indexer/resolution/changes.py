"""Which files must be resolved again after an update.

Every lookup is by name. So a file is affected only if it mentions a name whose meaning may have
changed, and a name's meaning changes only if its declaration does, or mentions such a name.
"""

from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from symscout.core import expressions as x
from symscout.core.facts import Interface
from symscout.core.symbols import Kind
from symscout.indexer.resolution.modules import Module, RuleOf
from symscout.indexer.resolution.program import Program
from symscout.languages.registry import SEMANTICS

# Stands for the names that a wildcard passes on to other files, which could be any.
EVERY_NAME: Final = "*"
_HOOKS: Final = {
    name for each in SEMANTICS.values() for name in (each.descriptor_getter, each.call_operator)
} - {""}
_OPERATORS: Final = (x.ARROW_OPERATOR, x.INDEX_OPERATOR, "begin")
# Searching a text for so many names is quicker than splitting it.
_FEW_NAMES: Final = 8


class Entry(NamedTuple):
    """One statement of an interface: the names that it defines, and those that it depends on."""

    defines: frozenset[str]
    needs: frozenset[str]


def changed_names(before: Interface, after: Interface) -> set[str]:
    if before.package != after.package:
        # A package's own name may be what its importers call it.
        return all_names(before) | all_names(after) | {before.package, after.package}
    old, new = _entries(before), _entries(after)
    return {name for key in old.keys() ^ new.keys() for name in (old.get(key) or new[key]).defines}


def all_names(interface: Interface) -> set[str]:
    return {name for entry in _entries(interface).values() for name in entry.defines}


def multiply_defined_names(program: Program, families: set[str]) -> set[str]:
    """The global names that several files define, among which a file's inclusions choose."""
    names = set()
    for full_name in program.repeated_full_names(families):
        if len(entities := program.named(full_name)) > 1:
            first = entities[0]
            defined = [entity for entity in entities if not entity.declaration.is_stub] or entities
            if not first.is_reopened and len({entity.module for entity in defined}) > 1:
                names.add(first.name.rpartition(".")[2].removesuffix("="))
    return names


def affected(
    names: set[str], mentions: Mapping[int, str], modules: Mapping[int, Module], rule_of: RuleOf
) -> set[int]:
    """The files that the changed names reach, directly or through other declarations."""
    reached: dict[int, list[Entry]] = {}
    aliases = _project_aliases(modules, rule_of)
    known, fresh = set(names), set(names)
    while fresh:
        if EVERY_NAME in fresh:
            return set(mentions)
        if x.DEFAULT_EXPORT in fresh:
            rules = {rule_of(module) for module in modules.values()}
            fresh = fresh.union(*[rule.default_names() for rule in rules])
            known |= fresh
        for file_id, mentioned in mentions.items():
            if file_id not in reached and _has_any(mentioned, fresh):
                reached[file_id] = list(_entries(modules[file_id].interface()).values())
        fresh = {
            name
            for entries in (aliases, *reached.values())
            for entry in entries
            if not entry.needs.isdisjoint(known)
            for name in entry.defines
        } - known
        known |= fresh
    return set(reached)


def _project_aliases(modules: Mapping[int, Module], rule_of: RuleOf) -> list[Entry]:
    """A manifest may give an alias, which is then in no file's interface."""
    samples = {
        each.semantics: each for each in modules.values() if each.semantics.nested_namespaces
    }
    return [
        Entry(frozenset({each.alias}), frozenset(each.address.split(".")))
        for module in samples.values()
        for each in rule_of(module).project_aliases()
    ]


def _has_any(lines: str, names: set[str]) -> bool:
    if len(names) <= _FEW_NAMES:
        return any(f"\n{name}\n" in lines for name in names)
    return not names.isdisjoint(lines.split("\n"))


def _entries(interface: Interface) -> dict[object, Entry]:
    return dict(_each_entry(interface))


def _each_entry(interface: Interface) -> Iterator[tuple[object, Entry]]:
    names = {declaration.slot: declaration.name for declaration in interface.declarations}

    def needed(*trees: object) -> frozenset[str]:
        slots = {part[1] for part in x.parts(trees) if part[0] == x.SYMBOL}
        return frozenset(x.names_in(trees) | {names.get(slot, "") for slot in slots})

    for declaration in interface.declarations:
        own = declaration.name.rpartition(".")[2].removesuffix("=")
        owner = declaration.qualified_name.removesuffix(declaration.name)[:-1].rpartition(".")[2]
        # These are reached by their type's name. A type's bases decide what members override.
        is_unnamed = declaration.kind is Kind.CONSTRUCTOR or own in _HOOKS or own in _OPERATORS
        defines = {own, owner} if is_unnamed else {own}
        if declaration.kind is Kind.MODULE and declaration.is_stub:
            # A namespace that a macro opens changes what is in scope wherever it is reopened.
            defines.add(EVERY_NAME)
        types = (declaration.receiver, *(each.type for each in declaration.parameters))
        needs = needed(declaration.type, declaration.bases, declaration.implements, types)
        yield declaration, Entry(frozenset(defines), needs | {owner} - {""})
    for extension in interface.extensions:
        target = frozenset({extension.prefix.rpartition(".")[2]})
        yield extension, Entry(target, needed(extension.target, extension.bases))
        # A literal may now fit a parameter of one of these types.
        bases = frozenset(x.names_in(extension.bases))
        yield ("conformance", extension), Entry(bases, frozenset())
    for inclusion in interface.inclusions:
        yield ("inclusion", inclusion), Entry(frozenset({inclusion.module}), frozenset())
    # What a wildcard brings in may shadow anything that this file's own names rest on.
    here = {*names.values(), *(alias.name for alias in interface.aliases)} - {""}
    for position, alias in enumerate(interface.aliases):
        if alias.name:
            yield alias, Entry(frozenset({alias.name}), needed(alias.target))
        else:
            defines = {EVERY_NAME} if alias.is_passed_on else here
            earlier = sum(not other.name for other in interface.aliases[:position])
            yield (earlier, alias), Entry(frozenset(defines), needed(alias.target))
