"""Find the repository, package, module or symbol that an argument names among all repositories."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from rapidfuzz import fuzz, process

from symscout.core import hints
from symscout.core.errors import ErrorCode, SymscoutError, nearest
from symscout.core.relations import grouped
from symscout.core.symbols import LABELS, Symbol
from symscout.languages.registry import SEMANTICS
from symscout.multirepo.dependencies.cross_repo_resolver import Subject
from symscout.multirepo.dependencies.federation import Federation
from symscout.multirepo.dependencies.linked_repository import LinkedRepository, Package
from symscout.view.context import Context
from symscout.view.lookup import find_symbol
from symscout.view.names import dotted
from symscout.view.paths import MOST_CANDIDATES
from symscout.view.symbol_errors import AmbiguousNameError
from symscout.view.written_names import read_name

SubjectKind = Literal["repository", "package", "module", "symbol"]

# `repo:name`, which is neither `path::name` nor `path:line`.
_QUALIFIED = re.compile(r"(.+?)(?<!:):(?![:\d])(.+)")
_MOST_SUGGESTED = 3


class Named(NamedTuple):
    kind: SubjectKind
    # Within its publisher, unambiguous.
    name: str
    # None for a package that no registered repository publishes.
    publisher: LinkedRepository | None
    subject: Subject


def find_subject(federation: Federation, argument: str) -> Named:
    if repository := _repository(federation, argument):
        return Named(
            "repository", federation.label(repository), repository, Subject(repository.packages)
        )
    repositories, text = federation.repositories, argument
    packages = [
        package for named in federation.package_index.packages.values() for package in named
    ]
    parts = _QUALIFIED.fullmatch(argument)
    is_package = any(package.name == argument for package in packages)
    if parts and not is_package and (repository := _repository(federation, parts[1])):
        repositories, packages, text = [repository], repository.packages, parts[2]
    found = (
        _packages([package for package in packages if package.name == text])
        or _definitions(federation, repositories, text)
        or _packages([package for package in packages if _is_spelling(text, package)])
    )
    if len(found) == 1:
        return found[0]
    if found:
        message = f"{argument!r} names {len(found)} things in the registered repositories."
        names = _spelt_out(federation, found)
        raise SymscoutError(ErrorCode.AMBIGUOUS, message, "Pass one of these.", names)
    near = _spelt_out(federation, _resembling(federation, repositories, text))
    known = {*(package.name for package in packages), *map(federation.label, repositories)}
    if not re.search(r"\.|::", text) and (package := nearest(text, known)):
        near.insert(0, package)
    raise SymscoutError(
        ErrorCode.NOT_FOUND,
        f"{argument!r:.200} is not a registered repository, a package that one publishes or "
        "requires, or a symbol that a published package defines.",
        f"Did you mean {', '.join(near)}?"
        if near
        else f"{hints.call('list_repos')} lists what is registered.",
        near,
    )


def _resembling(
    federation: Federation, repositories: Sequence[LinkedRepository], text: str
) -> list[Named]:
    """Match by the last part of the name, which also finds where a re-export is defined."""
    last = dotted(text).rpartition(".")[2][:200]

    def closest(repository: LinkedRepository, context: Context) -> list[tuple[float, Named]]:
        found = process.extractOne(last, context.index.names, scorer=fuzz.ratio, score_cutoff=85)
        if not found:
            return []
        ranked = _candidates(repository.packages, "", found[0], repository, context)
        return [(found[1], named) for _, named in ranked]

    scored = [
        each for repository in repositories for each in federation.visit(repository, closest) or ()
    ]
    return [named for _, named in sorted(scored, key=lambda each: -each[0])[:_MOST_SUGGESTED]]


def _repository(federation: Federation, name: str) -> LinkedRepository | None:
    try:
        repository = federation.named(name)
    except SymscoutError as error:
        if error.code is ErrorCode.AMBIGUOUS:
            raise
        return None
    if repository is None:
        message = f"The repository {name} cannot be read."
        raise SymscoutError(
            ErrorCode.WORKSPACE_UNAVAILABLE, message, f"{hints.call('list_repos')} shows its state."
        )
    return repository


def _spelt_out(federation: Federation, found: Sequence[Named]) -> list[str]:
    """Write each candidate as an argument that names nothing else."""
    return [
        f"{federation.label(each.publisher)}:{each.name}" if each.publisher else each.name
        for each in found[:MOST_CANDIDATES]
    ]


def _is_spelling(text: str, package: Package) -> bool:
    return package.identity[1] == package.ecosystem.canonical(text) or text in package.addresses


def _packages(packages: Sequence[Package]) -> list[Named]:
    """One package for each publisher. Unpublished ones count only if there is no other."""
    publishers = dict.fromkeys(package.publisher for package in packages if package.publisher)
    groups = [[p for p in packages if p.publisher is each] for each in publishers] or [[*packages]]
    return [Named("package", g[0].name, g[0].publisher, Subject(g)) for g in groups if g]


def _definitions(
    federation: Federation, repositories: Sequence[LinkedRepository], text: str
) -> list[Named]:
    """A name that starts with a package's address is sought in that package alone."""
    addressed = [
        (repository, [package], rest)
        for repository in repositories
        for package in repository.packages
        if (rest := _after_address(text, repository, package))
    ]
    anywhere = [
        (repository, repository.packages, text)
        for repository in repositories
        if repository.packages
    ]
    ranked = [
        candidate
        for repository, packages, name in addressed or anywhere
        for candidate in federation.visit(repository, partial(_candidates, packages, text, name))
        or ()
    ]
    best = max((rank for rank, _ in ranked), default=None)
    return [named for rank, named in ranked if rank == best]


def _after_address(text: str, repository: LinkedRepository, package: Package) -> str:
    """What follows the package's address, or a namespace of it, in a qualified name."""
    name = dotted(text)
    if "." not in name:
        return ""
    starts = set(package.addresses or repository.namespaces(package))
    if package.ecosystem.separator == "/":
        # Code calls such a package by the last step of its address.
        starts |= {start.rpartition("/")[2] for start in starts}
    rests = [name[len(start) + 1 :] for start in starts if name.startswith(f"{start}.")]
    # An id, such as `wire.go::Dial`, may start likewise.
    return (
        ""
        if text.partition("::")[0] in repository.layout.paths
        else min(rests, key=len, default="")
    )


def _candidates(
    packages: Sequence[Package],
    text: str,
    name: str,
    repository: LinkedRepository,
    context: Context,
) -> list[tuple[tuple[bool, ...], Named]]:
    """What `name` may mean in these packages, each with how well it fits."""

    def shipping(path: str) -> Package | None:
        semantics = SEMANTICS.get(context.index.files[path].language)
        package = repository.package_of(path, semantics.family) if semantics else None
        return package if package in packages else None

    # The overloads, clauses and prototypes of one function go together.
    groups = grouped(((each.path, each.qualified_name), each) for each in _symbols(context, name))
    found: list[tuple[tuple[bool, ...], Named]] = []
    for (path, qualified), symbols in groups.items():
        if (package := shipping(path)) and (one := symbols[0]).kind not in LABELS:
            subject = Subject([package], frozenset(symbol.key for symbol in symbols), one.name)
            rank = (True, not one.is_test, one.exported, qualified == dotted(name))
            found.append((rank, Named("symbol", f"{path}::{qualified}", repository, subject)))
    for path in _modules(context, text):
        if package := shipping(path):
            keys = {symbol.key for symbol in context.index.symbols_in(path, implicit=True)}
            subject = Subject([package], frozenset({context.index.file_key(path), *keys}))
            found.append(((False,), Named("module", path, repository, subject)))
    return found


def _symbols(context: Context, name: str) -> list[Symbol]:
    try:
        found = [find_symbol(context, name)]
    except AmbiguousNameError as error:
        found = error.symbols
    except SymscoutError as error:
        if error.code is ErrorCode.TIMEOUT:
            raise
        return []
    # Parameters, or an id with a suffix, ask for one overload.
    written = read_name(name)
    if (written and (written.parameters or written.arity is not None)) or any(
        each.id == name != f"{each.path}::{each.qualified_name}" for each in found
    ):
        return found
    wanted = {(symbol.path, symbol.qualified_name) for symbol in found}
    namesakes = context.index.symbols_named({symbol.name for symbol in found})
    return [symbol for symbol in namesakes if (symbol.path, symbol.qualified_name) in wanted]


def _modules(context: Context, text: str) -> Iterator[str]:
    """The files that a path, or a dotted name of two steps or more, stands for."""
    ending = f"/{text.replace('.', '/')}"
    for path in context.index.files:
        stem = f"/{path}".rpartition(".")[0].removesuffix("/__init__")
        if path == text or ("." in text and stem.endswith(ending)):
            yield path
