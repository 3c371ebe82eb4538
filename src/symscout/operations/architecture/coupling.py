"""The pairs of modules that are tied most tightly, and how stable each module is."""

import math
import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator

from pydantic import Field

from symscout.analysis.structure.dependencies import (
    Dependency,
    Level,
    Pair,
    dependencies,
    groups_of,
)
from symscout.core.edges import Edge, EdgeKind
from symscout.core.relations import grouped
from symscout.core.symbols import POSITION_BITS
from symscout.history.cochange import shared_commits
from symscout.operations.architecture.rows import ReportOptions, damped
from symscout.operations.framework.base import (
    MOST_ROWS,
    Model,
    Page,
    Paging,
    Paths,
    Request,
    limit_field,
    warn_if_no_file_passes,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, Span, columns, count_of, faint, place, strong
from symscout.operations.rows.graph import name_or_path
from symscout.view.context import Context

_CITED = 2


class UsedSymbol(Model):
    id: str
    # How many places use it, and the first of them.
    uses: int
    path: str
    line: int


class Tie(Model):
    # The source depends on the target.
    source: str
    target: str
    imports: int
    references: int
    most_used: list[UsedSymbol]

    def line(self, arrow: str) -> Line:
        counts = f"{count_of(self.imports, 'import')}, {count_of(self.references, 'reference')}"
        line: list[str | Span] = [f"  {arrow} {counts}"]
        for number, used in enumerate(self.most_used):
            name = name_or_path(used.id)
            lead = "," if number else "; most to"
            line += [faint(f"{lead} {name} ({used.uses}) from "), place(used.path, used.line)]
        return line


class CoupledPair(Model):
    # The source is the one that uses the other more.
    source: str
    target: str
    # Each depends on the other.
    mutual: bool
    # Imports and references, both ways.
    strength: int
    # Steps from the folder of one to that of the other.
    distance: int
    # Commits that touched both, apart from very large ones; null where there is no history.
    shared_commits: int | None
    # The product of the factors.
    score: float
    factors: dict[str, float]
    ties: list[Tie]

    def lines(self) -> Iterator[Line]:
        told = f"  strength {self.strength}, distance {self.distance}"
        if self.shared_commits is not None:
            told += f", {count_of(self.shared_commits, 'shared commit')}"
        arrow, mark = (" <-> ", ", mutual") if self.mutual else (" -> ", "")
        yield [f"{self.score:.1f} ", strong(self.source), arrow, strong(self.target), told + mark]
        yield from (tie.line("->" if tie.source == self.source else "<-") for tie in self.ties)


class ModuleStability(Model):
    name: str
    # How many others depend on it, and how many it depends on.
    fan_in: int
    fan_out: int
    # fan_out / (fan_in + fan_out)
    instability: float
    commits: int | None

    def cells(self) -> list[str]:
        commits = "-" if self.commits is None else str(self.commits)
        return [str(self.fan_in), str(self.fan_out), f"{self.instability:.2f}", commits, self.name]


class GetCouplingResult(Page):
    level: Level
    days: int
    pairs: list[CoupledPair]
    # The `module_limit` most connected.
    modules: list[ModuleStability]
    total_modules: int

    def lines(self) -> Iterator[Line]:
        if self.pairs:
            formula = "log2(2 + strength) x log2(2 + distance) x log2(2 + shared commits"
            yield [faint(f"Score = {formula} in {count_of(self.days, 'day')})")]
        for pair in self.pairs:
            yield from pair.lines()
        yield from self.footer(len(self.pairs), f"pairs of {self.level}s")
        if self.modules:
            connected = count_of(self.total_modules, f"connected {self.level}")
            yield [strong("Stability"), f" of {len(self.modules)} of {connected}"]
            heads = ["fan-in", "fan-out", "instability", "commits", self.level]
            yield from columns([heads, *(module.cells() for module in self.modules)], "  ")


class GetCoupling(Request[GetCouplingResult], ReportOptions, Paging):
    path: Paths = Field(
        default="", description="Only pairs with an end in this file, folder or glob."
    )
    level: Level | None = Field(
        default=None, description="What is paired; by default files for a file, else folders."
    )
    mutual: bool = Field(default=False, description="Only pairs that depend on each other.")
    limit: int = limit_field(15)
    module_limit: int = Field(
        default=15, ge=0, le=MOST_ROWS, description="Most modules to give the stability of."
    )


@operation("coupling", "architecture", main="path")
def get_coupling(context: Context, request: GetCoupling) -> GetCouplingResult:
    """Rank pairs of modules by strength, distance and churn; give fan-in, fan-out, instability."""
    index, only = context.index, request.scope(context)
    warn_if_no_file_passes(context, only)
    level = request.level or ("file" if only.path in index.files else "folder")
    groups = groups_of(index, request.counted_files(context), level)
    focus = {name for path, name in groups.items() if only.admits_file(index.files[path])}
    ignored = request.ignored_symbols(context)
    found = dependencies(index, groups, request.min_confidence, indirect=False, ignored=ignored)
    log = request.log(context)
    shared = shared_commits(log, groups.get) if log else None
    pairs = [
        pair
        for pair in _pairs(found, _common_folders(groups), shared)
        if {pair.source, pair.target} & focus and (pair.mutual or not request.mutual)
    ]
    pairs.sort(key=lambda pair: (-pair.score, pair.source, pair.target))
    for pair in request.page(pairs):
        context.deadline.check()
        pair.ties = [
            _tie(context, ends, found[ends], request.min_confidence, ignored)
            for ends in ((pair.source, pair.target), (pair.target, pair.source))
            if ends in found
        ]
    out, into = (Counter(ends[end] for ends in found) for end in (0, 1))
    names = sorted(focus & {*out, *into}, key=lambda name: (-out[name] - into[name], name))
    entries = log.entries if log else ()
    commits = Counter(name for _, paths in entries for name in set(map(groups.get, paths)))
    return GetCouplingResult(
        level=level,
        days=request.days,
        pairs=list(request.page(pairs)),
        modules=[
            ModuleStability(
                name=name,
                fan_in=into[name],
                fan_out=out[name],
                instability=round(out[name] / (into[name] + out[name]), 2),
                commits=commits[name] if log else None,
            )
            for name in names[: request.module_limit]
        ],
        total_modules=len(names),
        **request.page_facts(len(pairs)),
    )


def _common_folders(groups: dict[str, str]) -> dict[str, list[str]]:
    """For each group, the path parts of the deepest folder that holds all of its files."""
    folders = grouped((name, posixpath.dirname(f"/{path}")) for path, name in groups.items())
    return {name: posixpath.commonpath(own).rstrip("/").split("/") for name, own in folders.items()}


def _pairs(
    found: dict[Pair, Dependency], homes: dict[str, list[str]], shared: Counter[Pair] | None
) -> Iterator[CoupledPair]:
    """Each pair of modules once. Their ties are filled in later."""
    for (source, target), forth in found.items():
        back = found.get((target, source), Dependency())
        if (forth.strength, target) < (back.strength, source) and back.files:
            continue
        ends = homes[source], homes[target]
        common = len(posixpath.commonprefix(ends))
        strength, distance = forth.strength + back.strength, sum(map(len, ends)) - 2 * common
        commits = None if shared is None else shared[min(source, target), max(source, target)]
        counts = {"strength": strength, "distance": distance, "churn": commits or 0}
        factors = {name: damped(count) for name, count in counts.items()}
        yield CoupledPair(
            source=source,
            target=target,
            mutual=forth.is_firm and back.is_firm,
            strength=strength,
            distance=distance,
            shared_commits=commits,
            score=round(math.prod(factors.values()), 1),
            factors=factors,
            ties=[],
        )


def _tie(
    context: Context, ends: Pair, dependency: Dependency, min_confidence: float, ignored: set[int]
) -> Tie:
    files = set(dependency.files)
    by_target: defaultdict[int, list[Edge]] = defaultdict(list)
    for source in {source for source, _ in files}:
        for edge in context.index.graph.in_file(source):
            if (
                edge.target
                and (source, edge.target >> POSITION_BITS) in files
                and edge.kind is not EdgeKind.OVERRIDE
                and edge.confidence >= min_confidence
                and ignored.isdisjoint((edge.source, edge.target))
            ):
                by_target[edge.target].append(edge)
    # Imports are cited only where nothing else is there to cite.
    used = {
        k: [e for e in edges if e.kind is not EdgeKind.IMPORT] for k, edges in by_target.items()
    }
    used = {key: edges for key, edges in used.items() if edges} or by_target
    symbols, rows = context.graph.nodes(used), []
    for key, edges in used.items():
        places = [(edge.path, line) for edge in edges for line, _ in edge.sites]
        path, line = min(places)
        rows.append(UsedSymbol(id=symbols[key].id, uses=len(places), path=path, line=line))
    return Tie(
        source=ends[0],
        target=ends[1],
        imports=dependency.imports,
        references=dependency.references,
        most_used=sorted(rows, key=lambda row: (-row.uses, row.id))[:_CITED],
    )
