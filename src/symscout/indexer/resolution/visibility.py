"""Tell apart the definitions of one global name by what a file's project and includes reach."""

from symscout.core.edges import Reason
from symscout.core.symbols import CALLABLES, TYPES, Kind
from symscout.indexer.resolution.modules import Entity, Module, RuleOf
from symscout.indexer.resolution.program import Program
from symscout.indexer.resolution.values import (
    Value,
    candidates,
    closest,
    nearest,
    of_wanted_kind,
    symbols,
)
from symscout.languages.imports import ImportRule


class Visibility:
    def __init__(self, program: Program, rule_of: RuleOf) -> None:
        self._program = program
        self._rule_of = rule_of
        # By a type's full name, the files that declare it.
        self._declarers: dict[str, set[Module]] = {}

    def choose(self, entities: list[Entity], want: int, asker: Module) -> list[Entity]:
        """Of the declarations that share a full name, those that a use in one file can mean."""
        found = of_wanted_kind(entities, want, asker)
        if len(found) > 1 and asker.semantics.reified_generics and found[0].kind in TYPES:
            # Type arguments, where they are written, choose again.
            fewest = min([entity.arity for entity in found])
            found = [entity for entity in found if entity.arity == fewest]
        if len(found) < 2:
            return found
        if _are_overloads(found, asker) and asker.semantics.unit_suffixes:
            return self._declared_for(asker, found)
        if _are_overloads(found, asker):
            # Each project may add its own, so `copies` chooses once the arguments have.
            return nearest(found, asker)
        return [entity for group in self._groups(found, asker) for entity in nearest(group, asker)]

    def _declared_for(self, asker: Module, overloads: list[Entity]) -> list[Entity]:
        """Those that a file or its includes declare, with definitions in place of prototypes."""
        defined = [each for each in overloads if not each.declaration.is_stub]
        if overloads[0].kind is Kind.FUNCTION and len({each.module for each in defined}) > 1:
            paths = list(dict.fromkeys([each.module.path for each in overloads]))
            reached = set(self._rule_of(asker).reachable(asker.path, paths, overloads[0].name))
            seen = [
                each
                for each in overloads
                if each.module is asker
                or (
                    each.module.path in reached
                    and not each.module.path.endswith(asker.semantics.unit_suffixes)
                )
            ]
            announced = {_count(each) for each in seen if each.declaration.is_stub}
            visible = set(seen)
            overloads = [
                each
                for each in overloads
                if each in visible or (not each.declaration.is_stub and _count(each) in announced)
            ] or overloads
        # What is defined in the body of a class is not also announced there.
        bodies = {_place(each) for each in overloads if each.declaration.is_stub}
        counts = {
            _count(each)
            for each in overloads
            if not each.declaration.is_stub
            and (each.kind is Kind.FUNCTION or _place(each) not in bodies)
        }
        return [e for e in overloads if not (e.declaration.is_stub and _count(e) in counts)]

    def copies(self, entities: list[Entity], asker: Module) -> list[Entity]:
        """Of functions with one signature, those that a call in one file can mean."""
        return [e for group in self._groups(entities, asker) for e in closest(group, asker)]

    def value(self, chosen: list[Entity], reason: Reason, asker: Module) -> Value:
        """Conflicting types of one name stay separate, so that each has its own members."""
        if len(chosen) == 1 or chosen[0].kind in CALLABLES:
            return symbols(chosen, reason)
        return candidates(
            [symbols(group, reason) for group in self._split_conflicting(chosen, asker)]
        )

    def belonging_to(self, owner: Entity, entities: list[Entity]) -> list[Entity]:
        """Leave out what is written in another type of the same full name."""
        home = owner.module
        if not (entities and home.semantics.global_names) or owner.is_reopened:
            return entities
        if home.semantics.reified_generics:
            entities = [each for each in entities if _arity_in(owner, each) == owner.arity]
        if all(each.module is home for each in entities):
            return entities
        if owner.full_name not in self._declarers:
            namesakes = self._program.named(owner.full_name)
            self._declarers[owner.full_name] = {each.module for each in namesakes}
        declarers, rule = self._declarers[owner.full_name], self._rule_of(home)
        return [
            each
            for each in entities
            if each.module is home
            or not (each.module in declarers and rule.are_conflicting(home.path, each.module.path))
        ]

    def _groups(self, entities: list[Entity], asker: Module) -> list[list[Entity]]:
        """The declarations that a file can reach, with those that conflict in separate groups."""
        if not asker.semantics.global_names or entities[0].is_reopened:
            return [entities]
        defined = [entity for entity in entities if not entity.declaration.is_stub] or entities
        paths = list(dict.fromkeys(entity.module.path for entity in defined))
        if len(paths) == 1 or asker.path in paths:
            return [entities]
        name = entities[0].full_name.partition(":")[2]
        reached = set(self._rule_of(asker).reachable(asker.path, paths, name))
        found = [entity for entity in defined if entity.module.path in reached]
        found = [entity for entity in found if entity.declaration.exported] or found
        if not asker.is_test:
            found = [entity for entity in found if not entity.module.is_test] or found
        return self._split_conflicting(found, asker)

    def _split_conflicting(self, entities: list[Entity], asker: Module) -> list[list[Entity]]:
        rule = self._rule_of(asker)
        groups: list[list[Entity]] = []
        for entity in entities:
            for group in groups:
                if not _are_rivals(group[0], entity, rule):
                    group.append(entity)
                    break
            else:
                groups.append([entity])
        return groups


def _place(function: Entity) -> tuple[Module, int]:
    return function.module, function.declaration.owner_slot


def _count(function: Entity) -> int:
    return len(function.declaration.parameters)


def _arity_in(owner: Entity, entity: Entity) -> int:
    """That of the type which an entity is a part or a member of."""
    return entity.arity if entity.full_name == owner.full_name else entity.declaration.owner_arity


def _are_rivals(one: Entity, other: Entity, rule: ImportRule) -> bool:
    if one.module is other.module:
        return False
    # An alias, such as a `typedef`, may be repeated.
    is_defined_twice = one.kind is other.kind and one.kind in TYPES - {Kind.TYPE}
    if one.module.semantics.imports.defines_types_once and is_defined_twice:
        return True
    return rule.are_conflicting(one.module.path, other.module.path)


def _are_overloads(entities: list[Entity], asker: Module) -> bool:
    return asker.semantics.overloads and entities[0].kind in CALLABLES
