"""The types that hold the most, are used the most widely, and keep changing."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from symscout.analysis.structure.merged_types import (
    MergedType,
    count_users,
    merged_types,
)
from symscout.core.edges import EdgeKind
from symscout.core.relations import grouped
from symscout.history.log import Log
from symscout.operations.architecture.rows import ReportOptions, damped
from symscout.operations.framework.base import (
    Model,
    Page,
    Paging,
    Request,
    SymbolRow,
    limit_field,
    warn_if_no_file_passes,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, some_of
from symscout.view.context import Context
from symscout.view.resolving import resolver_of

_CITED = 3


class MembersInFile(Model):
    path: str
    # Of the first of them.
    line: int
    members: int


class GodType(SymbolRow):
    # Its own members, not inherited ones. Members that share a name count once.
    methods: int
    fields: int
    # The other files that declare some of them.
    elsewhere: list[MembersInFile]
    # The files that use it or a member, and declare neither.
    users: int
    # Those that use it most, each as `path:line` of its first use.
    top_users: list[str]
    # Commits to the files that declare it or a member; null where there is no history.
    file_commits: int | None
    # The product of the factors.
    score: float
    factors: dict[str, float]

    def lines(self) -> Iterator[Line]:
        product = " x ".join(f"{factor:g}" for factor in self.factors.values())
        yield [*self.heading(), faint(f"  {self.score:.0f} = {product}")]
        told = f"  {count_of(self.methods, 'method')}, {count_of(self.fields, 'field')}"
        told += f"; used by {count_of(self.users, 'file')}"
        if self.file_commits is not None:
            files = "files" if self.elsewhere else "file"
            told += f"; {count_of(self.file_commits, 'commit')} to its {files}"
        yield told
        if self.elsewhere:
            places = [f"{each.path}:{each.line} ({each.members})" for each in self.elsewhere]
            yield [faint("  also in "), some_of(places, _CITED)]
        if self.top_users:
            yield [faint("  used most by "), ", ".join(self.top_users)]


class FindGodTypesResult(Page):
    days: int
    types: list[GodType]

    def lines(self) -> Iterator[Line]:
        if self.types:
            formula = "members x log2(2 + users) x log2(2 + commits"
            yield [faint(f"Score = {formula} in {count_of(self.days, 'day')})")]
        for each in self.types:
            yield from each.lines()
        yield from self.footer(len(self.types), "types with members")


class FindGodTypes(Request[FindGodTypesResult], ReportOptions, Paging):
    limit: int = limit_field(10)


class _Rating(NamedTuple):
    merged_type: MergedType
    commits: int | None
    factors: dict[str, float]

    @property
    def score(self) -> float:
        return round(math.prod(self.factors.values()), 1)


@operation("god-types", "architecture", main="path")
def find_god_types(context: Context, request: FindGodTypes) -> FindGodTypesResult:
    """Rank types by their members, the files that use them, and their churn."""
    index, only = context.index, request.scope(context)
    warn_if_no_file_passes(context, only)
    paths = {file.path for file in request.counted_files(context)}
    ignored = request.ignored_symbols(context)
    types = merged_types(resolver_of(index, context.root.name, context.text), paths, ignored)
    types = [each for each in types if only.admits_file(index.files[each.paths[0]])]
    context.deadline.check()
    count_users(index, types, paths, ignored, request.min_confidence)
    log = request.log(context)
    ratings = sorted(
        (_rate(merged_type, log) for merged_type in types),
        key=lambda rating: (-rating.score, rating.merged_type.parts[0].full_name),
    )
    return FindGodTypesResult(
        days=request.days,
        types=[
            _row(context, rating, ignored, request.min_confidence)
            for rating in request.page(ratings)
        ],
        **request.page_facts(len(ratings)),
    )


def _rate(merged_type: MergedType, log: Log | None) -> _Rating:
    commits = (
        len({c for path in merged_type.paths for c in log.by_path.get(path, ())}) if log else None
    )
    factors = {
        "members": len(merged_type.methods | merged_type.fields),
        "users": damped(len(merged_type.users)),
        "churn": damped(commits or 0),
    }
    return _Rating(merged_type, commits, factors)


def _row(context: Context, rating: _Rating, ignored: set[int], min_confidence: float) -> GodType:
    merged_type, index = rating.merged_type, context.index
    symbols = index.symbols_by_key(
        entity.key for entity in (*merged_type.parts, *merged_type.members)
    )
    main = max((symbols[p.key] for p in merged_type.parts), key=lambda s: s.end_line - s.start_line)
    members = (symbols[entity.key] for entity in merged_type.members)
    by_path = grouped((member.path, member) for member in members if member.path != main.path)
    elsewhere = [
        MembersInFile(
            path=path, line=min(s.start_line for s in own), members=len({s.name for s in own})
        )
        for path, own in by_path.items()
    ]
    lines = defaultdict(list)
    for edge in index.graph.into(symbols):
        is_use = edge.kind not in (EdgeKind.IMPORT, EdgeKind.OVERRIDE)
        if is_use and edge.confidence >= min_confidence and edge.source not in ignored:
            lines[edge.path].append(edge.sites[0][0])
    users = sorted(merged_type.users, key=lambda path: (-merged_type.users[path], path))
    return GodType.of(
        main,
        methods=len(merged_type.methods),
        fields=len(merged_type.fields),
        elsewhere=sorted(elsewhere, key=lambda each: (-each.members, each.path)),
        users=len(users),
        top_users=[f"{path}:{min(lines[path])}" for path in users[:_CITED]],
        file_commits=rating.commits,
        score=rating.score,
        factors=rating.factors,
    )
