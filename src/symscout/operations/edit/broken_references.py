"""The references that an edit breaks, by removing a symbol or changing its signature."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from symscout.core import hints
from symscout.core.edges import CONFIDENT
from symscout.core.symbols import CALLABLES, LABELS, TYPES, Symbol
from symscout.core.units import line_at
from symscout.editing.document import Revision
from symscout.editing.plan import Plan
from symscout.editing.targets import Target
from symscout.operations.edit.results import DryRunOption, EditResult
from symscout.operations.framework.base import Model
from symscout.operations.framework.text import Line, count_of, faint, strong
from symscout.operations.rows.references import (
    Reference,
    Site,
    reference_lines,
    reference_rows,
    sites_of,
)
from symscout.operations.rows.unanalysed import Unanalysed, unanalysed_uses

Change = Literal["removed", "signature"]

_MOST_REFERENCES = 50


class BrokenReferences(Model):
    id: str
    change: Change
    # Numbered as the files are now. Those in the text that the edit rewrites are left out.
    references: list[Reference]
    total: int
    truncated: bool
    # How many more references there may be, whose targets were only guessed.
    possible: int
    unanalysed: Unanalysed

    def lines(self) -> Iterator[Line]:
        what = "is gone" if self.change == "removed" else "has a new signature"
        none = (
            "no resolved references" if self.possible or self.unanalysed.total else "no references"
        )
        users = count_of(self.total, "reference") + " to check" if self.total else none
        yield [
            strong(self.id),
            f" {what}: {users}",
            f", {self.possible} possible" * bool(self.possible),
        ]
        yield from reference_lines(self.references)
        if self.truncated:
            yield [
                faint(
                    f"and {self.total - len(self.references)} more; "
                    f"{hints.call('search_text')} finds them all"
                )
            ]
        yield from self.unanalysed.lines()


class SymbolEditResult(EditResult):
    affected: list[BrokenReferences]

    def lines(self) -> Iterator[Line]:
        yield from super().lines()
        for each in self.affected:
            yield from each.lines()


def finish_edit(plan: Plan, request: DryRunOption, targets: Sequence[Target]) -> SymbolEditResult:
    revisions = {revision.document.path: revision for revision in plan.revisions()}
    changes = {
        symbol.id: (symbol, change)
        for target in targets
        if target.document.path in revisions
        for symbol, change in _changes(target, revisions[target.document.path])
    }
    found = [_affected(plan, *each, revisions, request) for each in changes.values()]
    named = {target.id for target in targets}
    affected = [each for each in found if each.total or each.unanalysed.total or each.id in named]
    return SymbolEditResult.of(plan, request, list(revisions.values()), affected=affected)


def _changes(target: Target, revision: Revision) -> Iterator[tuple[Symbol, Change]]:
    """What the edit changes in its target, and in the symbols inside it."""
    path, plan = target.document.path, target.plan
    after = [each.definition for each in plan.located(path, revision.text)]
    names = {d.qualified_name for d in after}
    signatures = {(d.qualified_name, d.signature) for d in after}
    inside = {
        each.definition.id_in(path)
        for each in plan.located(path, target.document.text)
        if each is target.place or target.place.holds(each)
    }
    for symbol in plan.context.index.symbols_in(path):
        if symbol.id not in inside or symbol.kind in LABELS or symbol.language == "env":
            continue
        is_same = (symbol.qualified_name, symbol.signature) in signatures
        if symbol.qualified_name not in names:
            yield symbol, "removed"
        elif not is_same and symbol.kind in CALLABLES | TYPES:
            yield symbol, "signature"


def _affected(
    plan: Plan,
    symbol: Symbol,
    change: Change,
    revisions: Mapping[str, Revision],
    request: DryRunOption,
) -> BrokenReferences:
    def new_line(site: Site) -> int | None:
        if (revision := revisions.get(site.path)) is None:
            return site.line
        if line := revision.moved(site.line):
            return line
        # It may share its line with the edit, as `a` does in `int a = 1, b = a;`.
        offset = plan.offsets[site.path].moved(revision.document.offset_of(site.line, site.column))
        return None if offset is None else line_at(revision.text, offset)

    context = plan.context
    sites = [site for site in sites_of(context.graph.references_to(symbol)) if new_line(site)]
    sure = [site for site in sites if site.edge.confidence >= CONFIDENT]
    sure.sort(key=lambda site: bool(context.index.files[site.path].role))
    rows = reference_rows(context, sure[:_MOST_REFERENCES])
    for row, site in zip(rows, sure, strict=False) if not request.dry_run else ():
        row.line = new_line(site) or row.line
    return BrokenReferences(
        id=symbol.id,
        change=change,
        references=rows,
        total=len(sure),
        truncated=len(sure) > len(rows),
        possible=len(sites) - len(sure),
        unanalysed=unanalysed_uses(context, [symbol], most=_MOST_REFERENCES),
    )
