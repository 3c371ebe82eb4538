"""Which registered repositories depend on which, and where."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, get_args

from pydantic import BeforeValidator, Field

from symscout.core.edges import EdgeKind, Reason
from symscout.core.filters import Filter, FilterOf
from symscout.core.paths import folders_above
from symscout.core.validation import Names, split_names
from symscout.multirepo.dependencies.cross_repo_resolver import GUESSES, CrossRepoResolver
from symscout.multirepo.dependencies.federation import Federation
from symscout.multirepo.dependencies.linked_repository import LinkedRepository, Package
from symscout.multirepo.dependencies.links import Link, Links, Use, links_of, reach
from symscout.multirepo.dependencies.subjects import Named, find_subject
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.base import FileFiltering, Paging, Request
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import excerpt, site_text
from symscout.operations.repositories.cross_results import (
    CrossReference,
    CrossTarget,
    Declaration,
    Dependent,
    ExploreCrossRepoDependenciesResult,
    RepositoryDependency,
    UseKind,
)
from symscout.operations.rows.graph import ConfidenceFilter, admitted_uses
from symscout.view.context import Context

# Unless a manifest requires the package, an import may be of another with the same name.
_UNDECLARED = 0.6
_BY_NAME = 0.3


class ExploreCrossRepoDependencies(
    Request[ExploreCrossRepoDependenciesResult], ConfidenceFilter, FileFiltering, Paging
):
    target: str = Field(
        default="",
        description="A registered repository, a package, or a module or symbol in one; `REPO:name` "
        "says whose. Without it, which repositories depend on which.",
    )
    repos: Names = Field(default=[], description="Only what these repositories depend on.")
    kinds: Annotated[list[UseKind], BeforeValidator(split_names)] = Field(
        default=[], description="With a target, only these kinds of reference."
    )


@operation("cross-deps", "repositories", main="target")
def explore_cross_repo_dependencies(
    scope: RequestScope, request: ExploreCrossRepoDependencies
) -> ExploreCrossRepoDependenciesResult:
    """Show who declares, imports and calls a package or symbol in other registered repositories."""
    only = request.filters([repo.root for repo in scope.registered.all()])
    chosen = {scope.registered.find(name).id for name in request.repos}
    federation = Federation(scope)
    users = [
        each for each in federation.repositories if not chosen or each.registration.id in chosen
    ]
    if len(federation.registered) < 2:
        federation.warn(
            "Fewer than two repositories are registered; `symscout repos add DIR` adds one."
        )
    if not request.target.strip():
        return _overview(federation, users, request, only)
    named = find_subject(federation, request.target.strip())
    _warn_of_limits(federation, named)
    links = (
        federation.links(_published(federation), federation.repositories) if named.publisher else {}
    )
    search = _Search(federation, named, links, only)
    rows = [
        row
        for user in users
        if search.concerns(user)
        for row in federation.visit(user, search.references) or ()
        if not request.kinds or row.kind in request.kinds
    ]
    sure = [row for row in rows if row.confidence >= request.min_confidence]
    return ExploreCrossRepoDependenciesResult(
        target=CrossTarget(
            kind=named.kind,
            name=named.name,
            repo=federation.label(named.publisher) if named.publisher else None,
            packages=[package.name for package in named.subject.packages],
        ),
        dependents=list(_dependents(sure)),
        references=list(request.page(sure)),
        possible=len(rows) - len(sure),
        **request.page_facts(len(sure)),
    )


def _published(federation: Federation) -> list[Package]:
    return [package for repository in federation.repositories for package in repository.packages]


def _warn_of_limits(federation: Federation, named: Named) -> None:
    packages = named.subject.packages
    if not packages:
        federation.warn(f"No manifest in {named.name} names a package, so none can be required.")
    elif not named.publisher:
        seen = "manifests and imports" if packages[0].addresses else "manifests"
        federation.warn(
            f"No registered repository publishes {named.name}, so only {seen} are listed. "
            "Register its source to see calls."
        )


def _dependents(rows: Sequence[CrossReference]) -> Iterator[Dependent]:
    counts = Counter((row.repo, row.kind) for row in rows)
    for repo in dict.fromkeys(row.repo for row in rows):
        kinds = {kind: counts[repo, kind] for kind in get_args(UseKind) if counts[repo, kind]}
        yield Dependent(repo=repo, counts=kinds)


def _overview(
    federation: Federation,
    users: Sequence[LinkedRepository],
    request: ExploreCrossRepoDependencies,
    filter_of: FilterOf,
) -> ExploreCrossRepoDependenciesResult:
    rows = [
        row
        for user, links in federation.links(_published(federation), users).items()
        for only in [filter_of(user.registration.root, {f.path: f for f in user.files.values()})]
        for package, link in links.items()
        if (row := _dependency(federation, user, package, link, only))
    ]
    sure = [row for row in rows if row.confidence >= request.min_confidence]
    sure.sort(key=lambda row: (row.repo, row.depends_on, row.package))
    return ExploreCrossRepoDependenciesResult(
        dependencies=list(request.page(sure)),
        possible=len(rows) - len(sure),
        **request.page_facts(len(sure)),
    )


def _dependency(
    federation: Federation, user: LinkedRepository, package: Package, link: Link, only: Filter
) -> RepositoryDependency | None:
    files = {file.path: file for file in user.files.values() if only.admits_file(file)}
    declarations = [
        Declaration(path=path, line=wanted.line, requirement=wanted.version, group=wanted.group)
        for _, path, wanted in link.declared
        if path in files
    ]
    imports = [(bool(files[u.path].role), u.path, u.line) for u in link.imports if u.path in files]
    if not (package.publisher and (declarations or imports)):
        return None
    confidence, reason = (1.0, "declared") if link.declared else (_UNDECLARED, "in no manifest")
    if (copies := len(federation.package_index.packages[package.identity])) > 1:
        confidence = Reason.ONE_OF_SEVERAL.confidence
        reason = f"{reason}; {copies} registered repositories publish it"
    return RepositoryDependency(
        repo=federation.label(user),
        depends_on=federation.label(package.publisher),
        package=package.name,
        ecosystem=package.ecosystem.name,
        version=package.version,
        evidence=("both" if imports else "declared") if declarations else "imported",
        declarations=sorted(declarations, key=lambda declaration: bool(declaration.group)),
        importing_files=len({path for _, path, _ in imports}),
        example="{1}:{2}".format(*min(imports)) if imports else None,
        confidence=confidence,
        reason=reason,
    )


@dataclass(frozen=True)
class _Search:
    """A search for the references to one subject."""

    federation: Federation
    named: Named
    links: Mapping[LinkedRepository, Links]
    filter_of: FilterOf

    def concerns(self, user: LinkedRepository) -> bool:
        publisher, packages = self.named.publisher, self.named.subject.packages
        # Another checkout of the publisher uses its own copy.
        if all(package.identity in user.own for package in packages):
            return False
        return publisher is None or publisher in reach(user, self.links)

    def references(self, user: LinkedRepository, context: Context) -> list[CrossReference]:
        """The references from one repository: manifests first, then source, then tests."""
        subject, index, repo = self.named.subject, context.index, self.federation.label(user)
        own = links_of(
            user, index, self.federation.package_index, subject.packages, context.deadline
        )
        imports = [use for link in own.values() for use in link.imports]
        direct = {(use.path, use.line) for use in imports}
        uses = _one_a_line([*self._resolved(user, context), *([] if subject.keys else imports)])
        only = self.filter_of(context.root, index.files)
        uses = admitted_uses(context, only, uses)
        uses.sort(key=lambda use: (bool(index.files[use.path].role), *use[:3]))
        sources = index.symbols_by_key({use.source for use in uses})
        is_declared = any(link.declared for link in own.values()) or (
            self.named.publisher in reach(user, self.links, declared=True)
        )
        rows = [
            CrossReference(
                repo=repo,
                path=use.path,
                line=use.line,
                kind=use.kind.value,
                enclosing=sources[use.source].id if use.source in sources else None,
                text=site_text(context.lines(use.path)[use.line - 1], use.column),
                package=use.package.name,
                target=use.target,
                is_indirect=use.kind is EdgeKind.IMPORT and (use.path, use.line) not in direct,
                confidence=confidence,
                reason=reason,
            )
            for use in uses
            for confidence, reason in [_grade(use.reason, is_declared)]
        ]
        manifests = list(self._manifests(repo, own, context, only))
        return [*(_manifests_above_uses(manifests, rows) if subject.keys else manifests), *rows]

    def _resolved(self, user: LinkedRepository, context: Context) -> Iterator[Use]:
        if not (publisher := self.named.publisher):
            return
        between = [
            repository
            for repository in reach(user, self.links)[1:]
            if repository is not publisher and publisher in reach(repository, self.links)
        ]
        subject = self.named.subject
        for family in sorted({package.ecosystem.family for package in subject.packages}):
            if user.interfaces(family):
                resolver = CrossRepoResolver(
                    [user, publisher, *between], family, self.federation.package_index
                )
                yield from resolver.uses(context.index, subject, context.deadline)

    def _manifests(
        self, repo: str, links: Links, context: Context, only: Filter
    ) -> Iterator[CrossReference]:
        found = {
            (path.count("/"), path, wanted.line): package
            for package, link in links.items()
            for _, path, wanted in link.declared
        }
        for (_, path, line), package in sorted(found.items()):
            file = context.index.files.get(path)
            if file and line <= file.lines and only.admits_file(file):
                yield CrossReference(
                    repo=repo,
                    path=path,
                    line=line,
                    kind="manifest",
                    enclosing=None,
                    text=excerpt(context.lines(path)[line - 1].strip()),
                    package=package.name,
                    target=None,
                    confidence=1.0,
                    reason="declared",
                )


def _manifests_above_uses(
    manifests: list[CrossReference], rows: Sequence[CrossReference]
) -> list[CrossReference]:
    """The manifests in a folder above some use.

    Requiring a package is no sign of using one particular symbol of it.
    """
    used = {f for row in rows if row.confidence > _BY_NAME for f in folders_above(row.path)}
    above = [row for row in manifests if posixpath.dirname(row.path) in used]
    return above or (manifests if used else [])


def _one_a_line(uses: Sequence[Use]) -> list[Use]:
    """Keep the surest use of each kind on a line, and prefer a symbol to its module."""
    best: dict[tuple[str, int, EdgeKind], Use] = {}
    for use in sorted(uses, key=_preference):
        best.setdefault((use.path, use.line, use.kind), use)
    return list(best.values())


def _preference(use: Use) -> tuple[bool, bool, Reason, int]:
    return use.reason in GUESSES, "::" not in (use.target or ""), use.reason, use.column


def _grade(reason: Reason, is_declared: bool) -> tuple[float, str]:
    if reason in GUESSES:
        return _BY_NAME, "receiver unknown; matched by name"
    # Where names are global, the resolver cannot tell a library from the user's own package.
    text = "named in full or imported" if reason < Reason.IMPORTED else reason.text
    if is_declared or reason.confidence <= _UNDECLARED:
        return reason.confidence, text
    return _UNDECLARED, f"{text}, but in no manifest"
