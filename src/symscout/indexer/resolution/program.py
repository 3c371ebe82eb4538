"""Every file's interface, indexed by the names under which its declarations can be found."""

from typing import Final, NamedTuple

from symscout.core import postings
from symscout.core.facts import Extension, Interface
from symscout.core.packing import damaged
from symscout.core.postings import full_key, leaked_name, name_key
from symscout.indexer.resolution.modules import Entity, Module, Unpacked
from symscout.indexer.resolution.name_index import ROW_BITS, ROW_MASK, Listing, NameIndex

# Most look-ups find nothing, and they all share this answer.
_NO_ENTITIES: Final[list[Entity]] = []


class Addition(NamedTuple):
    module: Module
    extension: Extension


class Program:
    """Every list that it gives is in the order of the modules, and must not be changed."""

    def __init__(
        self, modules: list[Module], unpacked: Unpacked, earlier: "Program | None" = None
    ) -> None:
        self.modules = {module.path: module for module in modules}
        self.unpacked = unpacked
        self._in_order = modules
        listing = Listing([m.prefix for m in modules], [m.packed.postings for m in modules])
        # Most edits leave every name where it was.
        self._index: NameIndex = (
            earlier._index if earlier and earlier._index.listing == listing else NameIndex(listing)
        )
        self._named: dict[str, list[Entity]] = {}
        self._constructors: dict[str, list[Entity]] = {}
        self._by_name: dict[tuple[int, str, str], list[Entity]] = {}
        self._counts: dict[tuple[str, str], int] = {}

    def trim(self) -> None:
        """Drop what is quick to find again. The entities that it gave stay valid."""
        self._named, self._constructors, self._by_name, self._counts = {}, {}, {}, {}
        self.unpacked.drop_tables()

    def module(self, path: str) -> Module | None:
        return self.modules.get(path)

    def heading(self, path: str) -> Interface:
        """A file's package and inclusions, which are all that import rules need."""
        module = self.modules.get(path)
        if module is None:
            return Interface()
        return Interface(module.packed.package, inclusions=module.packed.inclusions)

    def named(self, full_name: str) -> list[Entity]:
        """A type's members are those whose full names extend its own, wherever they are written."""
        found = self._named.get(full_name)
        if found is None:
            found = []
            for place in self._places(postings.BY_FULL_NAME, full_key(full_name)):
                entity = self._entity(place)
                if entity.full_name == full_name or _leaked_full_name(entity) == full_name:
                    found.append(entity)
            self._named[full_name] = found or _NO_ENTITIES
        return found

    def constructors(self, container: str) -> list[Entity]:
        """Those that a call of the type runs."""
        found = self._constructors.get(container)
        if found is None:
            found = []
            for place in self._places(postings.CONSTRUCTORS_OF, full_key(f"{container}.")):
                entity = self._entity(place)
                default = entity.module.semantics.default_constructor
                if entity.container == container and default in ("", entity.name):
                    found.append(entity)
            self._constructors[container] = found or _NO_ENTITIES
        return found

    def count_namesakes(self, family: str, name: str) -> int:
        """It unpacks none of them."""
        count = self._counts.get((family, name))
        if count is None:
            count = self._counts[family, name] = len(self._in(family, postings.BY_NAME, name))
        return count

    def namesakes(self, family: str, name: str) -> list[Entity]:
        """By bare name, for references that cannot be resolved any better."""
        return self._entities(postings.BY_NAME, family, name)

    def macros(self, family: str, name: str) -> list[Entity]:
        return self._entities(postings.MACROS, family, name)

    def receiver_methods(self, family: str, name: str) -> list[Entity]:
        return self._entities(postings.RECEIVER_METHODS, family, name)

    def extensions_of(self, family: str, name: str) -> list[Addition]:
        return [self._addition(place) for place in self._in(family, postings.EXTENSIONS_OF, name)]

    def extension_at(self, container: str) -> Addition | None:
        for place in self._places(postings.EXTENSIONS_AT, full_key(container)):
            addition = self._addition(place)
            if addition.module.prefix + addition.extension.prefix == container:
                return addition
        return None

    def repeated_full_names(self, families: set[str]) -> set[str]:
        """Among these is every global name of these families that is declared more than once."""
        names = set()
        for place in self._index.tables[postings.BY_FULL_NAME].repeated():
            if self._in_order[place >> ROW_BITS].prefix.partition(":")[0] in families:
                entity = self._entity(place)
                names.add(entity.full_name)
                names.add(_leaked_full_name(entity) or entity.full_name)
        return names

    def _entities(self, table: int, family: str, name: str) -> list[Entity]:
        found = self._by_name.get((table, family, name))
        if found is None:
            found = [self._entity(place) for place in self._in(family, table, name)]
            self._by_name[table, family, name] = found or _NO_ENTITIES
        return found

    def _in(self, family: str, table: int, name: str) -> list[int]:
        return [
            place
            for place in self._places(table, name_key(name))
            if self._in_order[place >> ROW_BITS].semantics.family == family
        ]

    def _places(self, table: int, key: int) -> list[int]:
        return self._index.tables[table].places(key)

    def _entity(self, place: int) -> Entity:
        return self._in_order[place >> ROW_BITS].entity_at(place & ROW_MASK)

    def _addition(self, place: int) -> Addition:
        module, row = self._in_order[place >> ROW_BITS], place & ROW_MASK
        if row >= len(module.links.extensions):
            raise damaged()
        return Addition(module, module.links.extensions[row])


def _leaked_full_name(entity: Entity) -> str:
    leaked = leaked_name(entity.declaration) if entity.module.semantics.leaks_names else None
    return entity.module.prefix + leaked if leaked else ""
