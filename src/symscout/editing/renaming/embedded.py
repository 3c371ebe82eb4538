"""Code that stands inside text: the expressions of templates, and the examples that tests run."""

import re
from bisect import bisect_right

# Whatever is left open runs to the end, so nothing is scanned twice.
_EXPRESSION = re.compile(
    r"""
      \{\{ .*? (?:\}\}|\Z)  |  \{!! .*? (?:!!\}|\Z)
    | [{<\[]% .*? (?:%[}>\]]|\Z)
    # `${HOME}` is a variable of the environment.
    | (?: [$\#*]\{(?![A-Z_]+[}:-]) | \{(?:Binding|x:) | \{(?=\w*\.\w) ) [^}]*
    | </?[\#@] [^>]*
    | @(?:if|elseif|unless|for|foreach|switch) \ ?\( [^\n]*
    # An attribute that holds code: a handler, or a binding of Angular, Vue, Alpine or Thymeleaf.
    | (?<=\s) (?: on[a-z]+ | [\[(*:@][\w.:()\[\]-]+ | (?:ng-|v-|x-|th:|wire:|data-bind)[\w.:-]* )
      = \\? (?: "[^"]* | '[^']* )
    """,
    re.DOTALL | re.VERBOSE,
)
_SCRIPT = re.compile(r"(?is)<script\b[^<>]*>.*?(?:</script|\Z)")
_PROMPT = re.compile(r"\s*(?:>>>|\.\.\.>?|iex(?:\(\d+\))?>) ")
# A comment or string that a tool reads, or a call that runs a string.
_READ_BY_TOOL = re.compile(
    r"^\s*//(?:go:\w+|export) |# type: |@\w+ +\{[^{}]*$"
    r"|\b__slots__ *=|#\[(?!doc|deprecated|error|must_use).*= *\"[\w:]*$|@php "
    r"|(?:\b(?:eval|exec|timeit)|Query)\(\s*(?:value *= *)?\w?[\"'`]"
    r"|(?:^|[;&|{(])\s*(?:trap|eval) +(?:-- )?[\"']|\b(?:ba|z)?sh -c +[\"']"
    # A component in one of Phoenix's templates.
    r"|</?\.$|<[A-Z][\w.]*\.$"
)
_AUTODOC = re.compile(r"\s*(?:\.\. auto\w+::|:::) +[\w.]*$")
_RUST_FENCE = re.compile(r"\s*//[/!]\s*```(.*)")


class Expressions:
    """Where a text holds code."""

    def __init__(self, text: str, *, with_scripts: bool = False) -> None:
        patterns = (_EXPRESSION, _SCRIPT) if with_scripts else (_EXPRESSION,)
        self._bounds = [
            [bound for found in pattern.finditer(text) for bound in found.span()]
            for pattern in patterns
        ]

    def __contains__(self, offset: int) -> bool:
        return any(bisect_right(bounds, offset) % 2 for bounds in self._bounds)


def is_run(before: str) -> bool:
    """Whether a word in a string or comment is run as code, given its line up to there."""
    return bool(_PROMPT.match(before) or _READ_BY_TOOL.search(before))


def is_run_in_prose(before: str) -> bool:
    """Of a word in a document: doctest runs its examples, and Sphinx imports what it describes."""
    return bool(_PROMPT.match(before) or _AUTODOC.match(before))


def doc_test_lines(lines: list[str]) -> set[int]:
    """The lines of Rust's doc comments that `cargo test` compiles."""
    found, is_open, is_compiled = set(), False, False
    for number, line in enumerate(lines, 1):
        if fence := _RUST_FENCE.match(line):
            is_open = not is_open
            is_compiled = bool(re.match(r"\s*(?:$|rust|no_run|should_panic|edition)", fence[1]))
        elif is_open and is_compiled:
            found.add(number)
    return found
