"""Visit the registered repositories one at a time, to learn how they depend on one another."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from symscout.core.errors import first_few
from symscout.indexer.reading import manifest_text
from symscout.multirepo.dependencies.linked_repository import LinkedRepository, Package
from symscout.multirepo.dependencies.links import Links, links_of
from symscout.multirepo.dependencies.package_index import PackageIndex
from symscout.multirepo.repository_registry import labels_of
from symscout.multirepo.request_scope import RequestScope
from symscout.storage.registrations import Registration
from symscout.view.context import Context

T = TypeVar("T")


class Federation:
    def __init__(self, scope: RequestScope) -> None:
        self._scope, self.warn = scope, scope.warn
        self.registered = scope.registered.all()
        self._labels = labels_of(self.registered)
        loaded = (self._ask(known, partial(_read_repository, known)) for known in self.registered)
        self.repositories = list(filter(None, loaded))
        self.package_index = PackageIndex(self.repositories)
        for repository in self.repositories:
            if paths := repository.unreadable:
                self.warn(f"{self.label(repository)}: cannot parse {first_few(paths)}.")

    def label(self, repository: LinkedRepository) -> str:
        return self._labels[repository.registration]

    def named(self, name: str) -> LinkedRepository | None:
        """The repository of this name, or None if it is registered but could not be read."""
        known = self._scope.registered.find(name)
        return next((each for each in self.repositories if each.registration.id == known.id), None)

    def visit(
        self, repository: LinkedRepository, handler: Callable[[LinkedRepository, Context], T]
    ) -> T | None:
        """Run a handler, which must visit no other repository.

        A failure gives a warning and None.
        """

        def handle(context: Context) -> T:
            if context.index.version != repository.version:
                repository.take_files(context.index)
            return handler(repository, context)

        return self._ask(repository.registration, handle)

    def links(
        self, packages: Sequence[Package], users: Sequence[LinkedRepository]
    ) -> dict[LinkedRepository, Links]:
        def find(repository: LinkedRepository, context: Context) -> Links:
            return links_of(
                repository, context.index, self.package_index, packages, context.deadline
            )

        return {repository: self.visit(repository, find) or {} for repository in users}

    def _ask(self, known: Registration, handler: Callable[[Context], T]) -> T | None:
        def handle(context: Context) -> tuple[T, list[str]]:
            return handler(context), context.warnings

        answer, warnings = self._scope.visit(known, handle) or (None, [])
        for warning in warnings:
            self.warn(f"{known.name}: {warning}")
        return answer


def _read_repository(known: Registration, context: Context) -> LinkedRepository:
    read = partial(manifest_text, known.root, context.settings.max_file_bytes)
    return LinkedRepository(known, context.index, read)
