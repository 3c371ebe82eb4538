"""A symbol's callers in one line, for replies that are about something else."""

from symscout.core.edges import EdgeKind
from symscout.core.symbols import CALLABLES, Kind, Symbol
from symscout.operations.framework.base import Model
from symscout.operations.framework.text import Line, faint
from symscout.operations.rows.references import Reference, reference_rows, sites_of
from symscout.view.context import Context

CALLED = (CALLABLES - {Kind.TEST}) | {Kind.CLASS, Kind.STRUCT}
_MOST_CALLERS = 5


class Callers(Model):
    name: str
    calls: list[Reference]
    total: int
    truncated: bool

    def line(self) -> Line:
        if not self.calls:
            return [faint(f"    {self.name} has no known callers")]
        listed = ", ".join(map(_cited, self.calls))
        more = f", and {self.total - len(self.calls)} more" * self.truncated
        return [faint(f"    {self.name} is called by {listed}{more}")]


def _cited(call: Reference) -> str:
    inside = (call.enclosing or "").removeprefix(f"{call.path}::")
    return f"{inside} {call.path}:{call.line}{call.doubt()[1:]}".lstrip()


def callers_of(context: Context, symbol: Symbol, min_confidence: float) -> Callers:
    """The first few calls of a symbol, those from source before those from tests."""
    sites = sites_of(
        edge
        for edge in context.graph.references_to(symbol)
        if edge.kind is EdgeKind.CALL and edge.confidence >= min_confidence
    )
    sites.sort(key=lambda site: bool(context.index.files[site.path].role))
    return Callers(
        name=symbol.qualified_name,
        calls=reference_rows(context, sites[:_MOST_CALLERS]),
        total=len(sites),
        truncated=len(sites) > _MOST_CALLERS,
    )
