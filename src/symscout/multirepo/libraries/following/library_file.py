"""One file of a library, with the symbols and the program that its facts give."""

from dataclasses import dataclass, fields
from functools import cached_property

from symscout.core.facts import Facts
from symscout.core.files import FileRecord
from symscout.core.packed_uses import Use, unpack_uses
from symscout.core.symbols import POSITION_BITS, Definition, Symbol
from symscout.indexer.reading import text_of
from symscout.indexer.resolution.modules import Module, Unpacked
from symscout.indexer.resolution.program import Program
from symscout.languages.registry import SEMANTICS
from symscout.multirepo.libraries.library import Library

# Above the id of any file of a repository.
FIRST_ID = 1 << 36
_SHARED_FIELDS = [
    each.name for each in fields(Symbol) if each.name in {f.name for f in fields(Definition)}
]


def is_library_key(key: int) -> bool:
    return key >> POSITION_BITS >= FIRST_ID


@dataclass(eq=False)
class LibraryFile:
    library: Library
    id: int
    record: FileRecord
    facts: Facts
    data: bytes

    @property
    def key(self) -> int:
        return self.id << POSITION_BITS

    @cached_property
    def text(self) -> str:
        return text_of(self.record.path, self.data)

    @cached_property
    def symbols(self) -> dict[int, Symbol]:
        """By key, in line order and then the implicit ones."""
        path, definitions = self.record.path, self.facts.definitions
        found = {}
        for each in definitions:
            key, name = self.key + each.slot, each.id_in(path)
            shared = {field: getattr(each, field) for field in _SHARED_FIELDS}
            found[key] = symbol = Symbol(key, name, path, self.record.language, **shared)
            symbol.parent = (
                None if each.parent is None else self.key + definitions[each.parent].slot
            )
        return found

    @cached_property
    def program(self) -> Program | None:
        if not self.facts.links:
            return None
        semantics, unpacked = SEMANTICS[self.record.language], Unpacked()
        packed = self.facts.links.interface
        module = Module(self.key, self.record.path, semantics, False, packed, unpacked)
        return Program([module], unpacked)

    @cached_property
    def uses(self) -> list[Use]:
        return unpack_uses(self.facts.links.uses) if self.facts.links else []
