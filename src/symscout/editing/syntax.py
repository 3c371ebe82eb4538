"""The syntax errors of a file as it is written, and those that an edit adds."""

from collections import Counter

from symscout.editing.document import Document, Revision
from symscout.languages.inspection.data_syntax import Problem
from symscout.languages.inspection.syntax import problems_in
from symscout.languages.lexing import lex
from symscout.languages.registry import spec_for
from symscout.view.context import Context


def syntax_problems(
    context: Context, path: str, version: Document | Revision
) -> list[Problem] | None:
    """The syntax errors, or None if the language has no syntax to check.

    They are told without its secrets. The real text is checked, since a redaction mark would hide
    a malformed value.
    """
    problems = context.parsed(problems_in, path, version.written)
    if not problems or version.written == version.text:
        return problems
    lines = zip(version.written.split("\n"), version.text.split("\n"), strict=True)
    secret = {number for number, (written, shown) in enumerate(lines, 1) if written != shown}
    # A parser's message may quote the line.
    return [
        Problem(each.line, 1, "invalid syntax on a line with a secret")
        if each.line in secret
        else each
        for each in problems
    ]


def added_problems(
    before: list[Problem], after: list[Problem], revision: Revision
) -> list[Problem]:
    """The syntax errors that the edit adds. A file that is broken already may keep its own."""
    unmoved = {revision.moved(problem.line) for problem in before}
    if before and _may_be_gaps(revision):
        # One error can make the parser stumble anywhere, and differently after any change.
        old, lines = revision.document.text.split("\n"), revision.text.split("\n")
        known = {_line(old, problem) for problem in before}
        after = [p for p in after if revision.touches(p.line) and _line(lines, p) not in known]
        before = [problem for problem in before if revision.moved(problem.line) is None]
    new = [problem for problem in after if problem.line not in unmoved]
    # Mending one error can uncover the next.
    has_mended = None in unmoved
    return (new or after) if len(after) > len(before) else [] if has_mended else new


def _may_be_gaps(revision: Revision) -> bool:
    """Whether the grammar is known to lack some syntax, and the brackets match before and after."""
    spec = spec_for(revision.document.path, revision.text)
    if not (spec and spec.gaps):
        return False
    counts = (Counter(lex(text, spec.name)) for text in (revision.document.text, revision.text))
    return all(count[a] == count[b] for count in counts for a, b in ("()", "[]", "{}"))


def _line(lines: list[str], problem: Problem) -> str:
    return "".join(lines[problem.line - 1 : problem.line]).strip()
