"""Visit the registered repositories one at a time, to learn how they depend on one another."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from symscout.graph.federation.directory import Directory
from symscout.graph.federation.links import Links, links_of
from symscout.graph.federation.member import Member, Package
from symscout.indexer.reading import manifest_text
from symscout.storage.registrations import Registration
from symscout.workspace.caller import Caller
from symscout.workspace.context import Context
from symscout.workspace.registered import labels_of

T = TypeVar("T")
_MOST_NAMED = 3


class Federation:
    def __init__(self, caller: Caller) -> None:
        self._caller, self.warn = caller, caller.warn
        self.registered = caller.registered.all()
        self._labels = labels_of(self.registered)
        surveyed = (self._ask(known, partial(_survey, known)) for known in self.registered)
        self.members = list(filter(None, surveyed))
        self.directory = Directory(self.members)
        for member in self.members:
            if paths := member.unreadable:
                more = f" and {len(paths) - _MOST_NAMED} more" * (len(paths) > _MOST_NAMED)
                named = ", ".join(paths[:_MOST_NAMED])
                self.warn(f"{self.label(member)}: cannot parse {named}{more}.")

    def label(self, member: Member) -> str:
        return self._labels[member.registration]

    def named(self, name: str) -> Member | None:
        """None if it is registered and could not be read."""
        known = self._caller.registered.find(name)
        return next((each for each in self.members if each.registration.id == known.id), None)

    def visit(self, member: Member, handler: Callable[[Member, Context], T]) -> T | None:
        """None, with a warning, if it fails. The handler must visit no other repository."""

        def handle(context: Context) -> T:
            if context.index.version != member.version:
                member.take_files(context.index)
            return handler(member, context)

        return self._ask(member.registration, handle)

    def links(self, packages: Sequence[Package], users: Sequence[Member]) -> dict[Member, Links]:
        def find(member: Member, context: Context) -> Links:
            return links_of(member, context.index, self.directory, packages, context.deadline)

        return {member: self.visit(member, find) or {} for member in users}

    def _ask(self, known: Registration, handler: Callable[[Context], T]) -> T | None:
        def handle(context: Context) -> tuple[T, list[str]]:
            return handler(context), context.warnings

        answer, warnings = self._caller.visit(known, handle) or (None, [])
        for warning in warnings:
            self.warn(f"{known.name}: {warning}")
        return answer


def _survey(known: Registration, context: Context) -> Member:
    read = partial(manifest_text, known.root, context.settings.max_file_bytes)
    return Member(known, context.index, read)
