"""Find the repository, package, module or symbol that an argument names among all repositories."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from symscout.core.errors import ErrorCode, SymscoutError, nearest
from symscout.core.symbols import LABELS, Symbol
from symscout.graph.federation.joint import Subject
from symscout.graph.federation.member import Member, Package
from symscout.languages.registry import SEMANTICS
from symscout.workspace.context import Context
from symscout.workspace.federation import Federation
from symscout.workspace.lookup import dotted, find_symbol

SubjectKind = Literal["repository", "package", "module", "symbol"]

# `repo:name`, which is neither `path::name` nor `path:line`.
_QUALIFIED = re.compile(r"(.+?)(?<!:):(?![:\d])(.+)")
_MOST_CANDIDATES = 20


class Named(NamedTuple):
    kind: SubjectKind
    # Within its publisher, unambiguous.
    name: str
    # None for a package that no registered repository publishes.
    publisher: Member | None
    subject: Subject


def find_subject(federation: Federation, argument: str) -> Named:
    if member := _repository(federation, argument):
        return Named("repository", federation.label(member), member, Subject(member.packages))
    members, text = federation.members, argument
    packages = [package for named in federation.directory.packages.values() for package in named]
    parts = _QUALIFIED.fullmatch(argument)
    is_package = any(package.name == argument for package in packages)
    if parts and not is_package and (member := _repository(federation, parts[1])):
        members, packages, text = [member], member.packages, parts[2]
    found = (
        _packages([package for package in packages if package.name == text])
        or _definitions(federation, members, text)
        or _packages([package for package in packages if _is_spelling(text, package)])
    )
    if len(found) == 1:
        return found[0]
    if found:
        raise _ambiguous(federation, argument, found)
    near = nearest(text, {*(p.name for p in packages), *map(federation.label, members)})
    raise SymscoutError(
        ErrorCode.NOT_FOUND,
        f"{argument!r:.200} is not a registered repository, a package that one publishes or "
        "requires, or a symbol in a published package.",
        f"Did you mean {near}?" if near else "`repos` lists what is registered.",
        [near] if near else [],
    )


def _repository(federation: Federation, name: str) -> Member | None:
    try:
        member = federation.named(name)
    except SymscoutError as error:
        if error.code is ErrorCode.AMBIGUOUS:
            raise
        return None
    if member is None:
        message = f"The repository {name} cannot be read."
        raise SymscoutError(ErrorCode.WORKSPACE_UNAVAILABLE, message, "`repos` shows its state.")
    return member


def _ambiguous(federation: Federation, argument: str, found: Sequence[Named]) -> SymscoutError:
    names = [
        f"{federation.label(each.publisher)}:{each.name}" if each.publisher else each.name
        for each in found[:_MOST_CANDIDATES]
    ]
    message = f"{argument!r} names {len(found)} things in the registered repositories."
    return SymscoutError(ErrorCode.AMBIGUOUS, message, "Pass one of these.", names)


def _is_spelling(text: str, package: Package) -> bool:
    return package.identity[1] == package.ecosystem.canonical(text) or text in package.addresses


def _packages(packages: Sequence[Package]) -> list[Named]:
    """One for each publisher. Those of none count only if there is no other."""
    publishers = dict.fromkeys(package.publisher for package in packages if package.publisher)
    groups = [[p for p in packages if p.publisher is each] for each in publishers] or [[*packages]]
    return [Named("package", g[0].name, g[0].publisher, Subject(g)) for g in groups if g]


def _definitions(federation: Federation, members: Sequence[Member], text: str) -> list[Named]:
    """A name that starts with a package's address is sought in that package alone."""
    addressed = [
        (member, [package], rest)
        for member in members
        for package in member.packages
        if (rest := _after_address(text, package))
    ]
    anywhere = [(member, member.packages, text) for member in members if member.packages]
    ranked = [
        candidate
        for member, packages, name in addressed or anywhere
        for candidate in federation.visit(member, partial(_candidates, packages, text, name)) or ()
    ]
    best = max((rank for rank, _ in ranked), default=None)
    return [named for rank, named in ranked if rank == best]


def _after_address(text: str, package: Package) -> str:
    """Go code calls a package by the last step of its address."""
    for address in package.addresses[:20]:
        for start in (address, address.rpartition("/")[2]):
            if rest := re.fullmatch(rf"{re.escape(start)}(?:::|\.)(\w[^/]*)", text):
                return "" if "::" in rest[1] and "." in text else rest[1]
    return ""


def _candidates(
    packages: Sequence[Package], text: str, name: str, member: Member, context: Context
) -> list[tuple[tuple[bool, ...], Named]]:
    """What `name` may mean in these packages, each with how well it fits."""

    def shipping(path: str) -> Package | None:
        semantics = SEMANTICS.get(context.index.files[path].language)
        package = member.package_of(path, semantics.family) if semantics else None
        return package if package in packages else None

    # The overloads, clauses and prototypes of one function go together.
    groups: dict[tuple[str, str], list[Symbol]] = {}
    for symbol in _symbols(context, name):
        groups.setdefault((symbol.path, symbol.qualified_name), []).append(symbol)
    found: list[tuple[tuple[bool, ...], Named]] = []
    for (path, qualified), symbols in groups.items():
        if (package := shipping(path)) and (one := symbols[0]).kind not in LABELS:
            subject = Subject([package], frozenset(symbol.key for symbol in symbols), one.name)
            rank = (True, not one.is_test, one.exported, qualified == dotted(name))
            found.append((rank, Named("symbol", f"{path}::{qualified}", member, subject)))
    for path in _modules(context, text):
        if package := shipping(path):
            keys = {symbol.key for symbol in context.index.symbols_in(path, implicit=True)}
            subject = Subject([package], frozenset({context.index.file_key(path), *keys}))
            found.append(((False,), Named("module", path, member, subject)))
    return found


def _symbols(context: Context, name: str) -> list[Symbol]:
    try:
        ids = [find_symbol(context, name).id]
    except SymscoutError as error:
        if error.code is ErrorCode.TIMEOUT:
            raise
        ids = error.candidates if error.code is ErrorCode.AMBIGUOUS else []
    found = [find_symbol(context, each) for each in ids]
    # An id with a suffix asks for one overload.
    if any(each.id == name != f"{each.path}::{each.qualified_name}" for each in found):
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
