"""A file's syntax errors. Nothing here runs its code."""

import ast
import re
import warnings
from collections.abc import Iterator
from itertools import islice

from tree_sitter import Node

from symscout.languages.env import is_env_file
from symscout.languages.inspection.data_syntax import CHECKERS, Problem
from symscout.languages.inspection.extents import character_offsets
from symscout.languages.parsing.grammar import load_grammar
from symscout.languages.registry import spec_for
from symscout.languages.spec import LanguageSpec

_MOST_PROBLEMS = 1000
# Signs, in the line or its error message, of Python that is newer than this interpreter.
_NEWER_PYTHON = re.compile(
    r"f-string|^\s*(?:type \w+ *[=\[]|(?:async )?(?:def|class) \w+\[|except [\w.]+,)"
    r"|\b[rf]?[ft][\"']"
)


def problems_in(path: str, text: str) -> list[Problem] | None:
    """None if its language has no syntax to check."""
    spec = None if is_env_file(path, text) else spec_for(path, text)
    if spec is None or spec.is_approximate:
        return None
    if spec.scanner:
        return list(CHECKERS[spec.name](path, text)) if spec.name in CHECKERS else None
    if spec.is_template:
        return _in_template(path, text, spec)
    if spec.name != "python":
        return _by_grammar(text, spec)
    # The grammar forgives bad indentation, and the interpreter stops at the first error.
    if (first := _by_interpreter(text)) is None:
        return []
    others = _by_grammar(text, spec)
    line = "".join(text.split("\n")[first.line - 1 : first.line])
    is_newer = _NEWER_PYTHON.search(line) or _NEWER_PYTHON.search(first.message)
    return others if is_newer else [first, *others[1:]]


def _by_interpreter(text: str) -> Problem | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text)
    except SyntaxError as error:
        return Problem(error.lineno or 1, max(error.offset or 1, 1), error.msg)
    except (ValueError, RecursionError, MemoryError) as error:
        return Problem(1, 1, str(error) or "nested too deeply")
    return None


def _by_grammar(text: str, spec: LanguageSpec) -> list[Problem]:
    grammar, position = load_grammar(spec), character_offsets(text)
    # Some grammars need the last line to be ended.
    data = spec.preprocess(text.encode(errors="replace") + b"\n")
    tree = grammar.parse(data)
    if tree.has_error and grammar.with_insertions(data):
        return []
    roots = grammar.match(tree, data).roots
    # What a macro is given need not be code.
    own = roots if spec.embeds_scripts else roots[:1]
    errors = islice((node for root in own for node in _error_nodes(root)), _MOST_PROBLEMS)
    return sorted(
        Problem.at(text, position(node.start_byte), _message_for(node)) for node in errors
    )


def _in_template(path: str, text: str, spec: LanguageSpec) -> list[Problem] | None:
    """Only its stretches of ordinary code are checked."""
    translation = spec.template and spec.template.translate(text.encode(errors="replace"), path)
    if not (translation and translation.has_ordinary_code):
        return None
    root, position = (
        load_grammar(spec).parse(spec.preprocess(translation.code)),
        character_offsets(text),
    )
    errors = (node for node in _error_nodes(root) if translation.is_ordinary_code(node.start_byte))
    return [
        Problem.at(text, position(translation.origin(node.start_byte)), _message_for(node))
        for node in islice(errors, _MOST_PROBLEMS)
    ]


def _error_nodes(root: Node) -> Iterator[Node]:
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        inner = [child for child in node.children if child.has_error]
        if not inner:
            # Where the parser gave up, it leaves bare tokens among the nodes that it finished.
            loose = (child for child in node.children if node.is_error and not child.is_named)
            yield next(loose, node)
        pending += reversed(inner)


def _message_for(node: Node) -> str:
    if node.is_missing:
        return f"missing {node.type if node.is_named else repr(node.type)}"
    word = (node.text or b"").decode(errors="replace").split()[:1]
    return f"cannot parse from {word[0][:30]!r}" if word else "incomplete code"
