"""The one list of operations, from which every front end and the reference derive."""

import inspect
import pkgutil
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module, resources
from typing import Any, TypeVar, get_type_hints

from symscout.core import hints
from symscout.core.memory import without_collection
from symscout.indexer.update_scope import UpdateScope
from symscout.operations.framework.aliases import under_real_names
from symscout.operations.framework.base import Request, Result
from symscout.operations.framework.choosing import advice_on, unknown_operation
from symscout.view.paths import PathLookup

GROUPS = ("search", "read", "graph", "answer", "history", "architecture", "edit", "repositories")

Handler = TypeVar("Handler", bound=Callable[[Any, Any], Result])


@dataclass(frozen=True)
class Operation:
    name: str
    command: str
    group: str
    description: str
    request: type[Request[Result]]
    result: type[Result]
    # It takes a `Context`, or a `RequestScope` if the operation is not about one repository.
    handler: Callable[[Any, Any], Result]
    is_global: bool
    # It changes something other than the index, or is run for its effect.
    writes: bool
    # Its context also shows the files of installed libraries.
    sees_libraries: bool
    # Its context shows them only if it is asked about a library's symbol or file.
    takes_library_subjects: bool
    # Its walks may go on in other registered repositories, though not in libraries.
    sees_repositories: bool
    # The handler of a search that asks for libraries. It takes a `SearchScope`.
    in_libraries: Callable[[Any, Any], Result] | None
    # The argument that the command line takes by position.
    main: str | None
    # The argument that a second positional word gives.
    second: str | None
    # The argument that the command line reads from standard input if it is `-`.
    piped: str | None
    # Further commands, each of which is this one with some arguments preset.
    shorthands: Mapping[str, Mapping[str, object]]
    # Arguments that have another default when the reply is text.
    text_defaults: Mapping[str, object]
    # For an operation that says itself how to refresh the index.
    refresh: Callable[[Any, PathLookup], UpdateScope] | None

    @property
    def names(self) -> tuple[str, ...]:
        """Every front end accepts each of these."""
        return self.name, self.command, *self.shorthands

    @property
    def spans_repositories(self) -> bool:
        """Whether it reads the code of several, and not just the list of them."""
        return self.is_global and self.command != "repos"

    def request_for(
        self, called: str, arguments: Mapping[str, object], *, as_text: bool = False
    ) -> Request[Result]:
        """`called` is the name that was used. A null argument leaves a preset as it is."""
        presets = {**(self.text_defaults if as_text else {}), **self.shorthands.get(called, {})}
        return self.request(**{**presets, **under_real_names(self, arguments)})


_declared: list[Operation] = []


def operation(
    command: str,
    group: str,
    *,
    main: str | None = None,
    second: str | None = None,
    piped: str | None = None,
    shorthands: Mapping[str, Mapping[str, object]] | None = None,
    text_defaults: Mapping[str, object] | None = None,
    refresh: Callable[[Any, PathLookup], UpdateScope] | None = None,
    writes: bool = False,
    sees_libraries: bool = False,
    takes_library_subjects: bool = False,
    sees_repositories: bool = False,
    in_libraries: Callable[[Any, Any], Result] | None = None,
) -> Callable[[Handler], Handler]:
    """Declare an operation. Its name, description and types are those of the handler."""

    def declare(handler: Handler) -> Handler:
        types = get_type_hints(handler)
        _declared.append(
            Operation(
                name=handler.__name__,
                command=command,
                group=group,
                description=inspect.getdoc(handler) or "",
                request=types["request"],
                result=types["return"],
                handler=handler,
                is_global="scope" in types,
                writes=writes,
                sees_libraries=sees_libraries,
                takes_library_subjects=takes_library_subjects,
                sees_repositories=sees_repositories,
                in_libraries=in_libraries,
                main=main,
                second=second,
                piped=piped,
                shorthands=shorthands or {},
                text_defaults=text_defaults or {},
                refresh=refresh,
            )
        )
        return handler

    return declare


@cache
def all_operations() -> list[Operation]:
    """Every operation, ordered by group, then by module, then as declared."""
    with without_collection():
        for module in _modules():
            import_module(module)
    # `search` is what most users need first, so it leads.
    return sorted(
        _declared,
        key=lambda o: (GROUPS.index(o.group), o.command != "search", o.handler.__module__),
    )


def _modules() -> Iterator[str]:
    for group in GROUPS:
        package = import_module(f"symscout.operations.{group}")
        yield from (
            each.name for each in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
        )


def operation_named(name: str) -> Operation | None:
    """Importing every operation takes longer than most requests, so this stops once it has one."""

    def declared() -> Operation | None:
        return next((each for each in _declared if name in each.names), None)

    if found := declared():
        return found
    with without_collection():
        for module in sorted(_modules(), key=lambda module: not _seems_to_declare(module, name)):
            import_module(module)
            if found := declared():
                break
    return found


def _seems_to_declare(module: str, name: str) -> bool:
    """Reading a module is far quicker than importing it."""
    package, _, stem = module.rpartition(".")
    source = resources.files(package) / f"{stem}.py"
    sought = re.escape(name)
    pattern = rf'@operation\(\s*"{sought}"|\ndef {sought}\('
    return source.is_file() and re.search(pattern, source.read_text("utf-8")) is not None


def catalogue() -> list[dict[str, Any]]:
    """Every operation as JSON, with the schema of its arguments."""
    return [
        {
            "name": each.name,
            "command": each.command,
            "group": each.group,
            "description": each.description,
            "advice": " ".join(advice_on([each.name])),
            "schema": each.request.model_json_schema(),
        }
        for each in all_operations()
    ]


def find_operation(name: str, what: str = "operation") -> Operation:
    if found := operation_named(name):
        return found
    spellings = {key: each.name for each in all_operations() for key in each.names}
    raise unknown_operation(what, name, spellings, hints.spelling().catalogue)


def operation_of(request: Request[Result]) -> Operation:
    for found in _declared:
        if type(request) is found.request:
            return found
    for found in all_operations():
        if isinstance(request, found.request):
            return found
    raise TypeError(f"Expected a request such as SearchCode(query=...), not {request!r:.80}")
