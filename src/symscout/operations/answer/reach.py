"""Answer what a change breaks, which tests would notice, and where a value goes."""

from itertools import accumulate

from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.symbols import Symbol
from symscout.operations.answer.evidence import Part, Step
from symscout.operations.answer.packer import Packer, Quote
from symscout.operations.answer.quotes import heading
from symscout.operations.framework.text import count_of
from symscout.operations.graph.flow import (
    FlowStep,
    TraceDataFlow,
    TraceDataFlowResult,
    trace_data_flow,
)
from symscout.operations.graph.impact import (
    FindAffectedCode,
    FindAffectedCodeResult,
    FindTestsForSymbol,
    FindTestsForSymbolResult,
    find_affected_code,
    find_tests_for_symbol,
)
from symscout.operations.rows.graph import doubt_of, name_in, name_or_path
from symscout.operations.rows.impact_rows import ReachingTest
from symscout.operations.rows.unanalysed import unanalysed_uses
from symscout.operations.search.grep import SearchText, search_text_in
from symscout.view.lookup import find_symbol
from symscout.view.unanalysed import files_with_name

_IMPACT_CHARS, _TESTS_CHARS, _DATA_CHARS = 2400, 1400, 3000
_MOST_ROWS, _MOST_TESTS, _FEW_TESTS = 100, 6, 3
_DECLARATIONS, _WRITES = ("declaration", "parameter"), ("passed", "write")


def impact(packer: Packer, subject: str, hops: int | None) -> None:
    """Add what a change would affect. The subject is a symbol's id or a file."""
    packer.aim_for(_IMPACT_CHARS)
    request = FindAffectedCode(symbol=subject, depth=hops or 3)
    wide = request.model_copy(update={"limit": _MOST_ROWS, "test_limit": 0})
    found = find_affected_code(packer.context, wide)
    direct = sum(row.distance == 1 for row in found.affected)
    packer.finding = (
        f"A change to {subject} reaches {count_of(found.total, 'symbol')} in "
        f"{count_of(found.files, 'file')} ({direct} directly), "
        f"{count_of(found.total_routes, 'route')} and {count_of(found.total_tests, 'test')}."
    )
    if "::" in found.symbol.id:
        packer.add(heading(_at(packer, found.symbol.id), Part.DEFINITION, "the symbol asked about"))

    users = []
    for row in found.affected:
        how = f"{row.relation} {name_or_path(row.chain[0])}"
        note = "; ".join(filter(None, [how * (row.distance > 1), row.doubt().strip(" ()")]))
        reason = f"{how}, at distance {row.distance}"
        users.append(Quote(_at(packer, row.id, row.path), [row.line], Part.USER, reason, note))
        ends = {"source": row.id, "target": row.chain[0], "kind": row.relation}
        grade = {"confidence": row.confidence, "reason": row.reason}
        packer.rely_on(row.path, row.line, row.confidence, row.reason)
        packer.edges.append(
            Step.model_validate({"path": row.path, "line": row.line} | ends | grade)
        )
    routes = [
        Quote(_at(packer, each.path, each.path), [each.line], Part.ROUTE, note, note)
        for each in found.routes
        for note in [f"{each.method or each.kind} {each.route}{each.doubt()[1:]}"]
    ]
    packer.add_list(routes, "route", request, share=0.25, total=found.total_routes)
    most = _MOST_TESTS if packer.is_chosen else _FEW_TESTS
    add_tests(packer, subject, share=0.4 if direct > _MOST_TESTS else 0.6, most=most)
    shown = packer.add_list(users[:direct], "direct user", request)
    _add_possible(packer, found, request)
    packer.note_unanalysed(found.unanalysed, found.symbol.id)
    further = users[direct:] if shown == direct else []
    total = found.total - direct
    packer.add_list(further, "indirect user", request, total=total, is_needed=False)
    if found.beyond and packer.stop_reason == "answered":
        packer.stop_reason = "max_hops"


def _add_possible(packer: Packer, found: FindAffectedCodeResult, request: FindAffectedCode) -> None:
    for row in found.possible_users:
        reason = f"may use it: {row.reason}"
        quote = Quote(_at(packer, row.id, row.path), [row.line], Part.POSSIBLE_CALLER, reason)
        packer.add(quote, packer.room / 2)
    if found.possible:
        packer.note_missing(f"proof of {count_of(found.possible, 'possible user')}")
        packer.follow("the possible users", request.model_copy(update={"min_confidence": 0}))


def tests(packer: Packer, subject: str) -> None:
    packer.aim_for(_TESTS_CHARS)
    found = add_tests(packer, subject)
    packer.finding = f"{subject} is reached by {count_of(found.total, 'test')}."
    for test in found.tests:
        packer.rely_on(test.path, test.line, test.confidence, test.reason)
    if found.possible:
        packer.note_missing(what := count_of(found.possible, "possible test"))
        packer.follow(what, FindTestsForSymbol(symbol=subject, min_confidence=0))
    packer.note_unanalysed(found.unanalysed, found.symbol.id)


def add_tests(
    packer: Packer, subject: str, share: float = 1, most: int = _MOST_TESTS
) -> FindTestsForSymbolResult:
    """Add the likeliest tests, with the commands that run them."""
    found = _likeliest_tests(packer, subject, most)
    quotes = [_test(packer, test) for test in found.tests]
    costs = (
        packer.cost(q) + len(t.command or "") for q, t in zip(quotes, found.tests, strict=True)
    )
    shown = sum(total <= packer.room * share for total in accumulate(costs))
    if shown:
        commands = (
            found if shown == len(quotes) else _likeliest_tests(packer, subject, shown)
        ).commands
        packer.commands += commands
        packer.room -= sum(len(f"Run: {command}\n") for command in commands)
    rest = FindTestsForSymbol(symbol=subject)
    packer.add_list(quotes[:shown], "test", rest, total=found.total, is_needed=False)
    for quote in quotes[:shown]:
        packer.reassign_role(quote)
    if not shown:
        packer.note_missing("its tests" if found.total else "any test that reaches it")
    return found


def _likeliest_tests(packer: Packer, subject: str, count: int) -> FindTestsForSymbolResult:
    # The operation's warning mentions an argument that a question does not have.
    warnings = list(packer.context.warnings)
    found = find_tests_for_symbol(packer.context, FindTestsForSymbol(symbol=subject, limit=count))
    packer.context.warnings[:] = warnings
    return found


def _test(packer: Packer, test: ReachingTest) -> Quote:
    note = test.why + test.doubt()[1:]
    return Quote(_at(packer, test.id, test.path), [test.line], Part.TEST, test.why, note)


def data(packer: Packer, subject: str, hops: int | None) -> bool:
    """Add where a value goes.

    Returns False if the subject is no variable and is never mentioned.
    """
    packer.aim_for(_DATA_CHARS)
    request = TraceDataFlow(symbol=subject, depth=min(hops or 2, 10))
    # Settings and keys are mostly reached through a string, which no reference shows.
    name = subject.rpartition("::")[2].rpartition(".")[2]
    found = _traced(packer, request)
    if not (found and found.steps):
        packer.finding = f"{subject} is no variable or field."
        return bool(add_mentions(packer, name))
    # Tests come last, and otherwise the nearest first.
    steps = sorted(found.steps, key=lambda s: (_is_secondary(packer, s.path), s.depth))
    own = [step for step in steps if step.variable == found.variable]
    writes = [_flow(packer, step, Part.WRITE) for step in own if step.kind in _WRITES]
    reads = [
        _flow(packer, step, Part.READ) for step in own if step.kind not in _DECLARATIONS + _WRITES
    ]
    onward = [
        _flow(packer, step, Part.RELATED) for step in steps if step.variable != found.variable
    ]
    counts = f"{count_of(len(writes), 'write')} and {count_of(len(reads), 'read')}"
    packer.finding = f"{found.variable} has {counts}."
    if "::" in subject:
        packer.note_unanalysed(unanalysed_uses(packer.context, [_at(packer, subject)]), subject)
    for step in own:
        packer.rely_on(step.path, step.line, step.confidence, step.reason)
        if step.kind in _DECLARATIONS:
            packer.add(_flow(packer, step, Part.DEFINITION))
    packer.add_list(writes, "write", request, share=0.5)
    packer.add_list(reads, "read", request, share=0.7)
    packer.add_list(onward, "onward step", request, share=0.6, is_needed=False)
    if found.unfollowed and packer.stop_reason == "answered":
        packer.stop_reason = "max_hops"
    if not reads:
        add_mentions(packer, name)
    return True


def _traced(packer: Packer, request: TraceDataFlow) -> TraceDataFlowResult | None:
    """The flow of a value, or None if the subject names no variable."""
    wide = request.model_copy(update={"limit": 10 * _MOST_ROWS})
    try:
        return trace_data_flow(packer.context, wide)
    except SymscoutError as error:
        if error.code not in (ErrorCode.NOT_FOUND, ErrorCode.INVALID_ARGUMENT):
            raise
        return None


def add_mentions(packer: Packer, name: str) -> int:
    """Add the unquoted lines that contain a name, source before tests, and return their number."""
    request = SearchText(query=[name], whole_words=True)
    wider = request.model_copy(update={"limit": 10 * _MOST_ROWS})
    found = search_text_in(packer.context, wider, files_with_name(packer.context.index, name))
    rows = sorted(found.matches, key=lambda match: _is_secondary(packer, match.path))
    rows = [row for row in rows if not packer.has(row.path, row.line)]
    quotes = [
        Quote(
            _at(packer, row.enclosing or row.path, row.path),
            [row.line],
            Part.MENTION,
            f"spells {name}",
        )
        for row in rows[:_MOST_ROWS]
        if not _is_secondary(packer, row.path) or _is_secondary(packer, rows[0].path)
    ]
    total = len(rows) + found.total - len(found.matches)
    packer.add_list(quotes, "mention", request, total=total, is_needed=False)
    if total:
        packer.finding += f" Its name is spelt on {count_of(total, 'other line')}."
    return total


def _flow(packer: Packer, step: FlowStep, role: Part) -> Quote:
    onward = ", ".join(name.rpartition("::")[2] for name in step.to)
    reason = f"{step.kind} of {step.variable}{f', on to {onward}' * bool(onward)}"
    doubt = doubt_of(step.confidence, step.reason)
    note = "; ".join(filter(None, [f"as {name_in(step.variable)}" * (role is Part.RELATED), doubt]))
    return Quote(
        _at(packer, step.enclosing or step.path, step.path), [step.line], role, reason, note
    )


def _is_secondary(packer: Packer, path: str) -> bool:
    return bool(packer.context.index.files[path].role)


def _at(packer: Packer, name: str, path: str = "") -> Symbol:
    """The symbol of an id or a line; for a file's top level, the file."""
    context = packer.context
    if name == path:
        return context.graph.nodes([key := context.index.file_key(path)])[key]
    return find_symbol(context, name)
