"""Cutting a file into the units that search matches."""

import inspect
from importlib import import_module

import pytest

from symscout.core.units import LONGEST_WHOLE, WINDOW_LINES, cut_into_units, split_lines
from symscout.languages.extraction.extract import extract
from symscout.languages.registry import spec_for


def units_of(text, path="a.py"):
    """Each unit, with the name of its owner."""
    definitions = extract(text, spec_for(path)).definitions
    units = cut_into_units(split_lines(text), definitions)
    return [(None if unit.owner is None else definitions[unit.owner].name, unit) for unit in units]


@pytest.mark.parametrize("module", ["argparse", "dataclasses", "enum", "json.decoder", "typing"])
def test_every_line_with_text_is_in_a_unit(module):
    text = inspect.getsource(import_module(module))
    lines, covered = split_lines(text), set()
    for _, unit in units_of(text):
        held = set(unit.text.split("\n"))
        covered |= {n for n in range(unit.start_line, unit.end_line + 1) if lines[n - 1] in held}
    assert covered == {number for number, line in enumerate(lines, 1) if line.strip()}


def test_a_class_keeps_its_fields_but_not_its_methods():
    text = "import os\nclass A:\n    size = 1\n    # Why.\n    def go(self): ...\n"
    assert {name: unit.text for name, unit in units_of(text)} == {
        None: "import os",
        "A": "class A:\n    size = 1",
        "go": "    # Why.\n    def go(self): ...",
    }


@pytest.mark.parametrize(("length", "sizes"), [(LONGEST_WHOLE, [100]), (102, [34, 34, 34])])
def test_a_long_function_is_cut_into_equal_windows(length, sizes):
    units = [unit for _, unit in units_of("def f():\n" + "    g()\n" * (length - 1))]
    assert [unit.end_line + 1 - unit.start_line for unit in units] == sizes
    assert [unit for unit in units if unit.is_head] == units[:1]


def test_plain_text_is_cut_into_windows():
    units = cut_into_units(["word"] * WINDOW_LINES * 2, [])
    assert [(unit.start_line, unit.end_line) for unit in units] == [(1, 50), (51, 100)]


def test_definitions_on_one_line_each_get_a_unit():
    assert [name for name, _ in units_of("function a() {} function b() {}", "a.js")] == ["a", "b"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [("", []), ("\n", [""]), ("a\nb", ["a", "b"]), ("a\fb\u2028c\n", ["a\fb\u2028c"])],
)
def test_lines_split_as_in_git(text, lines):
    assert split_lines(text) == lines
