"""Queries compile, and use only the shared vocabulary."""

from dataclasses import replace
from pathlib import Path

import pytest

import symscout.languages
from symscout.languages.parsing.grammar import load_grammar
from symscout.languages.registry import BY_GRAMMAR


@pytest.mark.parametrize("spec", BY_GRAMMAR.values(), ids=lambda spec: spec.grammar)
def test_queries_compile(spec):
    assert any(pattern.subject.startswith("definition.") for pattern in load_grammar(spec).patterns)


@pytest.mark.parametrize(
    "query",
    [
        "(class_definition name: (_) @name) @definition.gadget",
        "(class_definition name: (_) @title) @definition.class",
        "(class_definition name: (_) @name)",
        "(class_definition body: (_) @scope) @comment",
    ],
)
def test_captures_outside_the_vocabulary_are_refused(query, tmp_path):
    (tmp_path / "symbols.scm").write_text(query)
    with pytest.raises(ValueError, match="Not one subject with its parts"):
        load_grammar(replace(BY_GRAMMAR["python"], queries=(str(tmp_path / "symbols.scm"),)))


def test_no_query_uses_a_predicate_that_tree_sitter_gets_wrong():
    # In 0.27, `#not-any-of?` with several values lets everything through.
    queries = Path(symscout.languages.__file__).parent.rglob("*.scm")
    assert [path for path in queries if "#not-any-of?" in path.read_text(encoding="utf-8")] == []
