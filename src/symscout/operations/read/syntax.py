"""Check a file's syntax."""

from collections.abc import Iterator

from pydantic import Field

from symscout.editing.plan import Plan
from symscout.editing.syntax import syntax_problems
from symscout.operations.framework.base import Model, Page, Paging, Request
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, excerpt, faint, place
from symscout.view.context import Context


class SyntaxProblem(Model):
    line: int
    # From 1, in characters.
    column: int
    message: str
    text: str


class ValidateFileSyntaxResult(Page):
    path: str
    language: str
    # Null if its language has no syntax to check.
    valid: bool | None
    errors: list[SyntaxProblem]

    def lines(self) -> Iterator[Line]:
        if self.valid is None:
            yield [place(self.path), f" is not checked: {self.language} has no syntax to break."]
        elif self.valid:
            yield [place(self.path), f" has no syntax errors as {self.language}."]
        for error in self.errors:
            yield [place(f"{self.path}:{error.line}:{error.column}"), f" {error.message}"]
            if error.text:
                yield [faint(f"  {error.text}")]
        yield from self.footer_unless_empty(len(self.errors), "errors")


class ValidateFileSyntax(Request[ValidateFileSyntaxResult], Paging):
    path: str = Field(min_length=1, description="The file.")


@operation("check", "read", main="path")
def validate_file_syntax(context: Context, request: ValidateFileSyntax) -> ValidateFileSyntaxResult:
    """List the syntax errors in a source, JSON, TOML or YAML file, with line and column."""
    file = context.file(request.path)
    problems = syntax_problems(context, file.path, Plan(context).document(file.path))
    if problems and file.language in ("c", "cpp"):
        context.warn("Macros are not expanded, so valid code that uses them may be reported.")
    lines = [*context.lines(file.path), ""]
    return ValidateFileSyntaxResult(
        path=file.path,
        language=file.language,
        valid=None if problems is None else not problems,
        errors=[
            SyntaxProblem(
                line=line,
                column=column,
                message=message,
                text=excerpt(lines[min(line, len(lines)) - 1], column).strip(),
            )
            for line, column, message in request.page(problems or [])
        ],
        **request.page_facts(len(problems or [])),
    )
