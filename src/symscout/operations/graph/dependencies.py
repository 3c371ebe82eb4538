"""What files, folders and modules depend on."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Literal

from pydantic import Field

from symscout.analysis.structure import diagrams
from symscout.analysis.structure.dependencies import (
    Level,
    Pair,
    around,
    cycles,
    dependencies,
    groups_of,
)
from symscout.core import hints
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.filters import Filter
from symscout.operations.framework.base import (
    FileFiltering,
    Model,
    Page,
    Paging,
    Paths,
    Request,
    limit_field,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, place, strong
from symscout.operations.rows.graph import (
    ChurnOptions,
    ConfidenceFilter,
    WithConfidence,
    depth_field,
)
from symscout.view.context import Context


class Node(Model):
    name: str
    # How many others it depends on, and how many depend on it, in the whole graph.
    dependencies: int
    dependents: int
    commits: int | None

    def churn(self) -> str:
        return "" if self.commits is None else f" ({count_of(self.commits, 'commit')})"


class DependencyRow(WithConfidence):
    # The source depends on the target.
    source: str
    target: str
    # Whether it was found by following imports or dependents.
    direction: Literal["imports", "dependents"]
    depth: int
    imports: int
    references: int
    in_cycle: bool

    def ends(self) -> Pair:
        """The nearer end first."""
        pair = self.source, self.target
        return pair if self.direction == "imports" else pair[::-1]

    def notes(self) -> str:
        counts = (self.imports, "import"), (self.references, "reference")
        told = ", ".join(count_of(count, noun) for count, noun in counts if count)
        return f"  {told}{', in a cycle' * self.in_cycle}{self.doubt()}"


class Cycle(Model):
    # These all depend on one another, directly or not.
    members: list[str]
    # One shortest loop among them, which ends where it starts.
    example: list[str]


class ExploreDependencyGraphResult(Page):
    level: Level
    edges: list[DependencyRow]
    # The ends of those edges.
    nodes: list[Node]
    cycles: list[Cycle]
    diagram: str | None

    def lines(self) -> Iterator[Line]:
        if self.diagram:
            yield from self.diagram.split("\n")
            return
        nodes = {node.name: node for node in self.nodes}
        for (name, direction), rows in groupby(self.edges, lambda e: (e.ends()[0], e.direction)):
            verb = "depends on" if direction == "imports" else "is used by"
            yield [strong(name), f"{nodes[name].churn()} {verb}"]
            for row in rows:
                far = nodes[row.ends()[1]]
                yield ["  ", place(far.name), far.churn(), faint(row.notes())]
        yield from self.footer(len(self.edges), "dependencies")
        for cycle in self.cycles:
            size = count_of(len(cycle.members), self.level)
            yield [strong(f"Cycle among {size}: "), " -> ".join(cycle.example)]


class ExploreDependencyGraph(
    Request[ExploreDependencyGraphResult], ConfidenceFilter, ChurnOptions, FileFiltering, Paging
):
    path: Paths = Field(
        default="", description="The file, folder, glob or module to start from; by default all."
    )
    level: Level | None = Field(
        default=None, description="What a node is; by default a file for a file, else a folder."
    )
    direction: Literal["imports", "dependents", "both"] = Field(
        default="both", description="What it depends on, or what depends on it."
    )
    depth: int = depth_field(1)
    indirect: bool = Field(
        default=False, description="Also count files reached only through a value or a guess."
    )
    diagram: Literal["mermaid", "dot"] | None = Field(
        default=None, description="Draw the graph instead of listing it."
    )
    limit: int = limit_field(100)


@operation("deps", "graph", main="path")
def explore_dependency_graph(
    context: Context, request: ExploreDependencyGraph
) -> ExploreDependencyGraphResult:
    """Show what files, folders or modules depend on, what depends on them, and their cycles."""
    index, only = context.index, request.filter(context)
    level = request.level or ("file" if only.path in index.files else "folder")
    anywhere = replace(only, path="")
    groups = groups_of(index, filter(anywhere.admits_file, index.indexed_files), level)
    focus = _focus(context, only, groups)
    found = dependencies(index, groups, request.min_confidence, indirect=request.indirect)
    chosen: dict[Pair, tuple[bool, int]] = {}
    for backward in (False, True):
        if request.direction != ("imports" if backward else "dependents"):
            for pair, depth in around(found, focus, request.depth, backward=backward).items():
                if pair not in chosen or depth < chosen[pair][1]:
                    chosen[pair] = backward, depth

    def order(pair: Pair) -> tuple[object, ...]:
        backward, depth = chosen[pair]
        return depth, backward, pair[backward], not found[pair].is_firm, -found[pair].strength, pair

    components = cycles(found, focus)
    component_of = {
        name: number for number, (members, _) in enumerate(components) for name in members
    }
    edges = [
        DependencyRow(
            source=source,
            target=target,
            direction="dependents" if chosen[source, target][0] else "imports",
            depth=chosen[source, target][1],
            imports=(dependency := found[source, target]).imports,
            references=dependency.references,
            in_cycle=dependency.is_firm
            and component_of.get(source, -1) == component_of.get(target),
            confidence=dependency.reason.confidence,
            reason=dependency.reason.text,
        )
        for source, target in request.page(sorted(chosen, key=order))
    ]
    commits = request.commits(context, groups.get)
    out, into = (Counter(pair[end] for pair in found) for end in (0, 1))
    nodes = [
        Node(
            name=name,
            dependencies=out[name],
            dependents=into[name],
            commits=None if commits is None else commits[name],
        )
        for name in sorted({name for edge in edges for name in edge.ends()})
    ]
    if request.diagram and len(edges) < len(chosen):
        context.warn(
            f"The diagram has {len(edges)} of {len(chosen)} dependencies; "
            f"raise {hints.argument('limit')}."
        )
    return ExploreDependencyGraphResult(
        level=level,
        edges=edges,
        nodes=nodes,
        cycles=[
            Cycle(members=members, example=loop) for members, loop in components if loop[0] in focus
        ],
        diagram=_drawn(request.diagram, nodes, edges) if request.diagram else None,
        **request.page_facts(len(chosen)),
    )


def _focus(context: Context, only: Filter, groups: dict[str, str]) -> set[str]:
    files = context.index.files
    focus = {name for path, name in groups.items() if only.admits_file(files[path])}
    focus = focus or {str(only.path)} & set(groups.values())
    if only.path and not focus:
        if not any(map(Filter(path=only.path).admits_file, context.index.indexed_files)):
            # This raises an error that suggests similar names.
            context.file(str(only.path))
        raise SymscoutError(ErrorCode.NOT_FOUND, f"Nothing in {only.path} passes the filters.")
    return focus


def _drawn(style: str, nodes: list[Node], edges: list[DependencyRow]) -> str:
    labels = {node.name: node.name + node.churn() for node in nodes}
    arrows = [
        diagrams.Arrow(e.source, e.target, e.imports + e.references, bool(e.doubt())) for e in edges
    ]
    return "\n".join((diagrams.mermaid if style == "mermaid" else diagrams.dot)(labels, arrows))
