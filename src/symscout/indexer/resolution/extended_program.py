"""A repository's program, together with files outside it that are read as look-ups reach them."""

from typing import Protocol

from symscout.indexer.resolution.modules import Entity, Module
from symscout.indexer.resolution.program import Addition, Program


class ExternalFiles(Protocol):
    """Each answer must depend only on its question, and not on which files were read before."""

    def at(self, path: str) -> Program | None:
        """The program of that one file."""

    def declaring(self, full_name: str) -> list[Program]:
        """Those of the files that may declare a name, or add members to it."""

    def extending(self, family: str, name: str) -> list[Program]:
        """Those of the files that may add members to a type of this bare name."""


class ExtendedProgram(Program):
    """Guesses by name stay within the repository."""

    def __init__(self, own: Program, external: ExternalFiles) -> None:
        super().__init__(list(own.modules.values()), own.unpacked, own)
        self._external = external

    def module(self, path: str) -> Module | None:
        if module := self.modules.get(path):
            return module
        other = self._external.at(path)
        return other.module(path) if other else None

    def named(self, full_name: str) -> list[Entity]:
        return super().named(full_name) or [
            entity
            for other in self._external.declaring(full_name)
            for entity in other.named(full_name)
        ]

    def constructors(self, container: str) -> list[Entity]:
        return super().constructors(container) or [
            entity
            for other in self._external.declaring(container)
            for entity in other.constructors(container)
        ]

    def extensions_of(self, family: str, name: str) -> list[Addition]:
        others = self._external.extending(family, name)
        added = [addition for other in others for addition in other.extensions_of(family, name)]
        return [*super().extensions_of(family, name), *added]

    def extension_at(self, container: str) -> Addition | None:
        if own := super().extension_at(container):
            return own
        found = (other.extension_at(container) for other in self._external.declaring(container))
        return next(filter(None, found), None)
