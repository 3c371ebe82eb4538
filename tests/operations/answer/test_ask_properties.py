"""Whatever is asked, quotations are the file's lines and the reply is within its budget."""

import json
import logging
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symscout import AskCode, GetContextBundle, Investigate, SymscoutError
from symscout.operations.framework.registry import find_operation
from symscout.operations.framework.text import to_text
from tests.support import Project

pytestmark = pytest.mark.slow

ODD = {
    "odd/crlf.py": b"def windows_handler():\r\n\r\n\treturn '\x1b[2J\x0c'\r\n",
    "odd/wide.py": f"def wide_handler():\n    return {'a + ' * 200}1\n\n\n\n\nwide_handler()\n" * 3,
    "odd/empty.py": "",
}
NAMES = ["Logger", "Handler.emit", "loads", "py_scanstring", "JSONDecoder.strict", "_lock", "root"]
NAMES += [
    "wide_handler",
    "windows_handler",
    "odd/empty.py",
    "json",
    "logging/config.py",
    "none_such",
]
PHRASES = ["a log record", "rotating a file", "decoding escapes", "the 🙂", "`", "odd handler"]
FORMS = ["{0}", "how does {0} work", "who calls {0}", "what does {0} call", "tests for {0}"]
FORMS += ["how does {0} reach {1}", "what breaks if I change {0}", "where is {0} set"]
FORMS += ["what depends on {0}", "what's in {0}", "{0} and {1}"]

subjects = st.sampled_from(NAMES + PHRASES)
questions = st.builds(str.format, st.sampled_from(FORMS), subjects, subjects)
budgets = st.integers(20, 300) | st.integers(300, 3000)
modes = st.sampled_from(["auto", "discover", "trace", "data", "impact", "dependency", "module"])
requests = st.one_of(
    st.builds(AskCode, question=questions, budget=budgets),
    st.builds(Investigate, question=questions, mode=modes, budget=budgets),
    st.builds(Investigate, mode=modes, target=st.sampled_from(NAMES), budget=budgets),
    st.builds(GetContextBundle, task=questions, budget=budgets),
)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("properties")
    with Project(folder / "library") as project:
        for package in (json, logging):
            source, skipped = Path(package.__file__).parent, shutil.ignore_patterns("__pycache__")
            shutil.copytree(source, project.root / source.name, ignore=skipped)
        yield project.write(ODD).open(home=folder / "data")


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(asked=requests)
def test_quotes_are_verbatim_and_the_budget_holds(library, asked):
    try:
        answer = library.run(asked)
    except SymscoutError as error:
        if getattr(asked, "target", "") or (asked.budget < 60 and "budget" in error.message):
            return
        raise
    warnings = [f"warning: {warning}" for warning in answer.warnings]
    assert len(to_text([*warnings, *answer.lines()])) < 4 * asked.budget

    quoted = []
    for item in answer.evidence:
        lines = (library.path / item.path).read_bytes().decode().replace("\r\n", "\n").split("\n")
        assert item.source == "\n".join(lines[item.start_line - 1 : item.end_line])
        quoted += [(item.path, number) for number in range(item.start_line, item.end_line + 1)]
    assert len(quoted) == len(set(quoted))
    assert (answer.coverage.status == "complete") == (not answer.coverage.missing)
    assert answer.evidence or answer.coverage.missing
    for each in answer.follow_up:
        find_operation(each.operation).request(**each.arguments)
