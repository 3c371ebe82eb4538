"""The syntax errors of a file as it is written, told without its secrets."""

from symscout.editing.document import Document, Revision
from symscout.languages.inspection.data_syntax import Problem
from symscout.languages.inspection.syntax import problems_in
from symscout.view.context import Context


def syntax_problems(
    context: Context, path: str, version: Document | Revision
) -> list[Problem] | None:
    """The syntax errors, or None if the language has no syntax to check.

    The real text is checked, since a redaction mark would hide a malformed value.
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
