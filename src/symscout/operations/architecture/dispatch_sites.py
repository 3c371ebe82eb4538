"""The matches and switches that must be looked at when an enum or union changes."""

from collections import defaultdict
from collections.abc import Iterator

from pydantic import Field

from symscout.analysis.dispatch_sites import Site, SiteFinder
from symscout.analysis.liveness.roots import decorators_of
from symscout.analysis.sum_types import Files, SumType, SumTypeKind, sum_types_in
from symscout.core.errors import invalid_argument
from symscout.core.files import Role
from symscout.core.symbols import Symbol
from symscout.operations.framework.base import (
    FileFiltering,
    Page,
    Paging,
    Request,
    SymbolRow,
    limit_field,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import (
    Line,
    clipped,
    count_of,
    faint,
    place,
    some_of,
    strong,
)
from symscout.operations.rows.graph import ConfidenceFilter, WithConfidence, find_node, name_in
from symscout.view.context import Context

_NAMED = 12
_CITED = 3
_LONGEST_SUBJECT = 60


class DispatchSite(WithConfidence):
    path: str
    start_line: int
    end_line: int
    # The id of the symbol that contains it; null at a file's top level.
    enclosing: str | None
    # The value that it tests, as written.
    subject: str
    handled: list[str]
    # The handled variants that are named only by arms with a guard.
    guarded: list[str]
    # The variants that no arm names.
    missing: list[str]
    has_default: bool
    # The variants stand inside other patterns, as in `Some(State::Idle)`.
    is_nested: bool
    is_test: bool

    def lines(self) -> Iterator[Line]:
        count = f"{len(self.handled)} of {len(self.handled) + len(self.missing)} variants"
        notes = f"  {count}" + ", and a default" * self.has_default
        notes += ", no default" * bool(self.missing and not self.has_default)
        yield [
            "  ",
            place(self.path, self.start_line, self.end_line),
            f" {name_in(self.enclosing or '')}",
            f" on {clipped(self.subject, _LONGEST_SUBJECT)}" * bool(self.subject),
            faint(notes + ", nested" * self.is_nested + self.doubt()),
        ]
        # The type's line has all the variants, so the shorter of the two lists is enough.
        is_few = len(self.handled) < len(self.missing)
        for label, names in (
            ("handles only", self.handled if is_few else []),
            ("guarded", self.guarded),
            ("missing", [] if is_few else self.missing),
        ):
            if names:
                yield [faint(f"    {label} "), some_of(names, _NAMED)]


class DispatchedType(SymbolRow):
    form: SumTypeKind
    variants: list[str]
    # The variants that only some builds have, as under Rust's `#[cfg]`.
    conditional: list[str]
    # The field whose literal tells the members of a union apart.
    tag: str | None
    total_sites: int
    total_files: int
    # The sites that lack a default arm, and miss a variant that every build has.
    incomplete_sites: int
    # The first few sites, as `path:line`.
    cites: list[str]

    def line(self) -> Line:
        told = f"{count_of(len(self.variants), 'variant')}{f' by {self.tag}' * bool(self.tag)}"
        told += f", {count_of(self.total_sites, 'site')} in {count_of(self.total_files, 'file')}"
        told += f", {self.incomplete_sites} incomplete" * bool(self.incomplete_sites)
        where = place(self.path, self.start_line, self.end_line)
        return [where, f" {self.form} ", strong(self.qualified_name), faint(f"  {told}")]


class FindDispatchSitesResult(Page):
    # Without a symbol these are paged, those with the most sites first. With one, the sites are.
    types: list[DispatchedType]
    sites: list[DispatchSite] | None

    def lines(self) -> Iterator[Line]:
        for each in self.types:
            yield each.line()
            if self.sites is None:
                more = each.total_sites - len(each.cites)
                yield [faint("  at "), ", ".join(each.cites), f" +{more}" * bool(more)]
            else:
                yield [faint("  variants "), some_of(each.variants, 3 * _NAMED)]
                if each.conditional:
                    yield [faint("  only in some builds "), some_of(each.conditional, _NAMED)]
        for site in self.sites or ():
            yield from site.lines()
        if self.sites is None:
            yield from self.footer(len(self.types), "types with dispatch sites")
        else:
            yield from self.footer(len(self.sites), "dispatch sites")


class FindDispatchSites(Request[FindDispatchSitesResult], ConfidenceFilter, FileFiltering, Paging):
    symbol: str = Field(
        default="",
        description="An enum, union or sealed type, or a variant; by default, rank them all.",
    )
    limit: int = limit_field(20)


@operation("dispatch-sites", "architecture", main="symbol")
def find_dispatch_sites(context: Context, request: FindDispatchSites) -> FindDispatchSitesResult:
    """List every match or switch over an enum or union, with the variants that it misses."""
    files, only = Files(context.graph, context.text), request.checked_filter(context)
    choices = sum_types_in(files)
    wanted = _named(context, choices, request.symbol) if request.symbol else choices
    finder, by_sum_type = SiteFinder(files, choices), defaultdict(list)
    found = [
        (site, _site_row(context, site))
        for site in finder.sites(set(wanted), filter(only.admits_file, context.index.indexed_files))
        if site.grade.confidence >= request.min_confidence
    ]
    found = [(site, row) for site, row in found if not (row.is_test and request.exclude_tests)]
    found.sort(key=lambda pair: (pair[1].is_test, pair[1].path, pair[1].start_line))
    for site, row in found:
        by_sum_type[site.sum_type].append(row)
    if undecided := [
        f"{p}:{n}" for p, n, fit in finder.undecided if not set(fit).isdisjoint(wanted)
    ]:
        context.warn(f"Left out, as their labels fit several types: {some_of(undecided, _NAMED)}.")

    def order(sum_type: SumType) -> tuple[int, int, str]:
        rows = by_sum_type[sum_type]
        return -sum(not row.is_test for row in rows), -len(rows), sum_type.symbol.id

    ranked = sorted(by_sum_type, key=order)
    shown = (ranked or wanted[:1]) if request.symbol else request.page(ranked)
    return FindDispatchSitesResult(
        types=[_type_row(context, sum_type, by_sum_type[sum_type]) for sum_type in shown],
        sites=[row for _, row in request.page(found)] if request.symbol else None,
        **request.page_facts(len(found if request.symbol else ranked)),
    )


def _named(context: Context, choices: list[SumType], argument: str) -> list[SumType]:
    symbol = find_node(context, argument)
    own = [sum_type for sum_type in choices if sum_type.symbol.key == symbol.key]
    if found := own or [sum_type for sum_type in choices if symbol.key in sum_type.covered]:
        return found
    raise invalid_argument(
        f"{symbol.id} is not an enum, union or sealed type with known variants.",
        "Without a symbol, this lists the types that have dispatch sites.",
    )


def _enclosing(context: Context, site: Site) -> Symbol | None:
    start, end = site.switch.start_line, site.switch.end_line
    symbols = context.index.symbols_in(site.path)
    return next((s for s in reversed(symbols) if s.start_line <= start <= end <= s.end_line), None)


def _site_row(context: Context, site: Site) -> DispatchSite:
    around = _enclosing(context, site)
    return DispatchSite(
        path=site.path,
        start_line=site.switch.start_line,
        end_line=site.switch.end_line,
        enclosing=around.id if around else None,
        subject=site.subject,
        handled=site.handled,
        guarded=site.guarded,
        missing=[name for name in site.sum_type.variants if name not in site.handled],
        has_default=site.has_default,
        is_nested=site.is_nested,
        is_test=Role.TEST in context.index.files[site.path].role or bool(around and around.is_test),
        confidence=site.grade.confidence,
        reason=site.grade.reason,
    )


def _conditional(context: Context, sum_type: SumType) -> list[str]:
    members = context.index.symbols_by_key(sum_type.covered).values()
    marked = {s.name for s in members if "cfg" in decorators_of(s, context.lines(s.path))}
    return [name for name in sum_type.variants if name in marked]


def _type_row(context: Context, sum_type: SumType, sites: list[DispatchSite]) -> DispatchedType:
    conditional = _conditional(context, sum_type)
    open_ended = [site for site in sites if not site.has_default]
    return DispatchedType.of(
        sum_type.symbol,
        form=sum_type.kind,
        variants=sum_type.variants,
        conditional=conditional,
        tag=sum_type.tag or None,
        total_sites=len(sites),
        total_files=len({site.path for site in sites}),
        incomplete_sites=sum(not set(site.missing) <= set(conditional) for site in open_ended),
        cites=[f"{site.path}:{site.start_line}" for site in sites[:_CITED]],
    )
