"""Which grammar reads a header, and which syntax errors in C are worth reporting."""

import pytest

from symscout.languages.registry import spec_for
from tests.languages.checks import facts_of


@pytest.mark.parametrize(
    ("text", "grammar"),
    [
        ('#include <stdio.h>\n#ifdef __cplusplus\nextern "C" {\n#endif\n', "c"),
        ("/* Like std::sort, for this class of list. */\nvoid sort(void);\n", "c"),
        ("#include <vector>\n", "cpp"),
        ("namespace app {\n}\n", "cpp"),
        ("void greet(std::string name);\n", "cpp"),
    ],
)
def test_a_header_is_c_unless_it_shows_otherwise(text, grammar):
    assert spec_for("a.h", text).grammar == grammar


def test_an_error_that_a_macro_causes_is_not_reported():
    facts = facts_of("a.c", "int f(void) { return apply(+, cast(char *, 1)); }\nint g;\n")
    assert ([d.name for d in facts.definitions], facts.problem) == (["f", "g"], "")


def test_an_unclosed_block_is_reported():
    assert "syntax error" in facts_of("a.c", "int f(void) {\n  if (1) {\n}\n").problem


def test_a_macro_that_ends_in_a_comment_keeps_off_the_next_line():
    facts = facts_of("a.c", "#define skip(a) /* nothing */\nint kept;\n")
    assert [d.name for d in facts.definitions] == ["skip", "kept"]
