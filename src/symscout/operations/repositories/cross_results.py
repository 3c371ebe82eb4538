"""The reply about dependencies between repositories."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from pydantic import Field

from symscout.multirepo.dependencies.subjects import SubjectKind
from symscout.operations.framework.base import Model, Page
from symscout.operations.framework.text import Line, count_of, faint, place, strong
from symscout.operations.rows.graph import WithConfidence, inside_note, possible_lines

UseKind = Literal[
    "manifest", "import", "call", "type", "inherit", "read", "write", "value", "override"
]
_MOST_MANIFESTS = 3


class Declaration(Model):
    path: str
    line: int
    # The versions that it accepts, as written; empty if it gives none, or computes them.
    requirement: str
    # Such as `dev`; empty if the package itself needs it.
    group: str

    def cited(self) -> str:
        group = f", {self.group}" if self.group else ""
        return f"{self.requirement or 'no version read'} ({self.path}:{self.line}{group})"


class RepositoryDependency(WithConfidence):
    repo: str
    depends_on: str
    package: str
    ecosystem: str
    # Of the registered copy, if its manifest states one.
    version: str
    evidence: Literal["declared", "imported", "both"]
    declarations: list[Declaration]
    # How many of its files import the package, and `path:line` of one.
    importing_files: int
    example: str | None

    def lines(self) -> Iterator[Line]:
        package = " ".join(filter(None, (self.ecosystem, self.package, self.version)))
        yield [
            strong(self.repo),
            " -> ",
            strong(self.depends_on),
            f" ({package})",
            faint(self.doubt()),
        ]
        if shown := self.declarations[:_MOST_MANIFESTS]:
            more = len(self.declarations) - len(shown)
            cited = "; ".join(declaration.cited() for declaration in shown)
            yield f"  declared: {cited}" + f"; {more} more" * bool(more)
        if self.example:
            files = count_of(self.importing_files, "file")
            yield [f"  imported: {files}, as at ", place(self.example)]
        else:
            yield [faint("  no import found")]


class CrossReference(WithConfidence):
    repo: str
    path: str
    line: int
    kind: UseKind
    # The id of the symbol that contains it; null at a file's top level.
    enclosing: str | None
    text: str
    package: str
    # The id of what it names in the publishing repository, where that is known.
    target: str | None
    # An import of some other module, which passes the name on.
    is_indirect: bool = False


class CrossTarget(Model):
    kind: SubjectKind
    name: str
    # Null for a package that no registered repository publishes.
    repo: str | None
    packages: list[str]


class Dependent(Model):
    repo: str
    # Of all pages, by kind.
    counts: dict[UseKind, int]


class ExploreCrossRepoDependenciesResult(Page):
    # Without a target, the pages are of `dependencies`; with one, of `references`.
    target: CrossTarget | None = None
    dependencies: list[RepositoryDependency] = Field(default=[])
    dependents: list[Dependent] = Field(default=[])
    references: list[CrossReference] = Field(default=[])
    # How many more there may be, below `min_confidence`.
    possible: int = 0

    def lines(self) -> Iterator[Line]:
        if self.target:
            yield from self._reference_lines(self.target)
        else:
            for dependency in self.dependencies:
                yield from dependency.lines()
            yield from self.footer(len(self.dependencies), "dependencies between repositories")
        yield from possible_lines(self.possible)

    def _reference_lines(self, target: CrossTarget) -> Iterator[Line]:
        home = f" of {target.repo}" if target.repo and target.kind != "repository" else ""
        total = strong(count_of(self.total, "reference"))
        yield [total, f" to {target.kind} ", strong(target.name), f"{home} from other repositories"]
        for dependent in self.dependents:
            counts = ", ".join(f"{count:,} {kind}" for kind, count in dependent.counts.items())
            yield f"  {dependent.repo}: {counts}"
        for (repo, path), rows in groupby(self.references, lambda row: (row.repo, row.path)):
            yield [strong(repo), " ", place(path)]
            for row in rows:
                inside = inside_note(path, row.enclosing)
                named = (row.target or "").partition("::")[2] if target.kind != "symbol" else ""
                what = f"{row.kind} {named}" if named and row.kind != "import" else row.kind
                what = f"indirect {what}" if row.is_indirect else what
                yield [faint(f"  {row.line} {what}{inside}:"), f" {row.text}", faint(row.doubt())]
        yield from self.footer_unless_empty(len(self.references), "references")
