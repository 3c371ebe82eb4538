"""After an edit has been indexed, report the code that it may have broken."""

from collections.abc import Iterator, Sequence

from symscout.agents.hooks.payload import Payload
from symscout.agents.hooks.users import Use, listed, uses_of
from symscout.analysis.impact.stale_names import stale_names
from symscout.core.files import Role
from symscout.core.symbols import CALLABLES, LABELS, TYPES, VALUES
from symscout.core.units import split_lines
from symscout.history.symbol_changes import SymbolChange, Version, compare
from symscout.indexer.reading import text_of
from symscout.operations.framework.text import Line
from symscout.system.git import git
from symscout.view.context import Context

_MOST_LINES = 4
# How many users to name: where they are likely to be broken, and where only affected.
_MOST_BROKEN, _MOST_AFFECTED = 5, 3


def after_edit(context: Context, payload: Payload) -> Iterator[Line]:
    path = payload.file(context)
    if path is None or context.index.files[path].role & (Role.PROSE | Role.DATA):
        return
    if not (before := _text_before(context, payload, path)):
        return
    data = before.encode(errors="replace")
    [old] = context.services.indexer.analyse_revisions([(path, data)], context.deadline)
    if old.facts is None:
        return
    if (problem := context.index.files[path].parse_problem) and not old.file.parse_problem:
        yield f"{path} no longer parses: {problem}"
        return
    changes = compare(
        Version(path, split_lines(text_of(path, data)), old.facts.definitions),
        Version(path, context.lines(path), context.index.definitions_in(path)),
    )
    changes = [change for change in changes if not change.part.is_local]
    risks = [*_removed(context, changes), *_modified(context, path, changes)]
    if risks:
        yield f"at risk from the changes to {path}"
        yield from risks[:_MOST_LINES]
    if len(risks) > _MOST_LINES:
        yield f"and {len(risks) - _MOST_LINES} more; `symscout diff-impact` lists them"


def _text_before(context: Context, payload: Payload, path: str) -> str | None:
    """The old text: as the tool reports it, else with the edits undone, else as last committed."""
    if payload.text("tool_response", "type") == "create":
        return None
    for key in ("originalFile", "originalFileContents"):
        if payload.has_text("tool_response", key):
            return payload.text("tool_response", key)
    edits = payload.parts("tool_input", "edits") or [payload.part("tool_input")]
    text = context.text(path)
    for edit in reversed(edits):
        new = edit.text("new_string")
        count = text.count(new) if new else 0
        if not count or (count > 1 and not edit.is_true("replace_all")):
            return git(context.root, "cat-file", "blob", f"HEAD:./{path}")
        text = text.replace(new, edit.text("old_string"))
    return text


def _removed(context: Context, changes: Sequence[SymbolChange]) -> Iterator[str]:
    gone = [(c.part.path, c.part.definition) for c in changes if c.verb == "removed"]
    uses: dict[str, list[Use]] = {}
    for reach in stale_names(context, context.walker(0), gone):
        assert reach.previous
        # The line claims only that the name is there, which is certain.
        use = Use(reach.symbol, reach.line, 1)
        uses.setdefault(reach.previous.symbol.qualified_name, []).append(use)
    for name, found in uses.items():
        yield f"{name} is gone, but its name is still in {listed(found, _MOST_BROKEN)}"


def _modified(context: Context, path: str, changes: Sequence[SymbolChange]) -> Iterator[str]:
    """New signatures come first. Who uses a type or a test says little about its body."""
    symbols = {symbol.id: symbol for symbol in context.index.symbols_in(path)}
    affected = []
    for change in changes:
        old, symbol = change.before, symbols.get(change.part.id)
        if not old or not symbol or symbol.kind in LABELS:
            continue
        has_new_signature = old.definition.signature != symbol.signature
        has_new_code = old.fingerprint != change.part.fingerprint
        context.deadline.check()
        breaks = has_new_signature and symbol.kind in CALLABLES | TYPES
        affects = has_new_code and symbol.kind in CALLABLES | VALUES and not symbol.is_test
        if not (breaks or affects) or not (uses := uses_of(context, symbol)):
            continue
        if breaks:
            yield f"{symbol.qualified_name} has a new signature; check {listed(uses, _MOST_BROKEN)}"
        else:
            affected.append(f"{symbol.qualified_name} is used by {listed(uses, _MOST_AFFECTED)}")
    yield from affected
