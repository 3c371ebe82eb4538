"""Scanned formats stay within their bounds, and read any text."""

import json

import pytest

from symscout.core.units import cut_into_units, split_lines
from symscout.languages.registry import SPECS
from tests.languages.checks import FIXTURES, facts_of, read_fixture

EXTENSIONS = [spec.extensions[0] for spec in SPECS if spec.scanner]
SAMPLES = [path for path in FIXTURES if path.stem.endswith(tuple(EXTENSIONS))]


def test_a_large_outline_keeps_its_outer_levels():
    data = {f"group{group}": {f"key{key}": 1 for key in range(100)} for group in range(10)}
    facts = facts_of("a.json", json.dumps(data, indent=1))
    assert [d.name for d in facts.definitions if d.parent is None] == list(data)
    assert facts.omission == "only the outermost 300 of 1010 symbols are outlined"
    assert not facts.problem


def test_deep_keys_are_left_out():
    facts = facts_of("a.json", '{"a":' * 5000)
    assert facts.definitions[-1].qualified_name == "a.a.a.a.a.a"
    assert facts.omission


def test_an_array_of_records_has_no_symbols():
    assert facts_of("a.json", json.dumps([{"id": 1}] * 100)).definitions == []


def test_a_huge_data_file_is_not_scanned():
    facts = facts_of("a.yaml", "key: value\n" * 20_000)
    assert (facts.definitions, facts.problem) == ([], "")
    assert "200,000 characters" in facts.omission


def test_keys_are_no_units_but_windows_start_at_the_outermost():
    text = "".join(f"job{job}:\n" + "  step: run\n" * size for job, size in enumerate((39, 59)))
    units = cut_into_units(split_lines(text), facts_of("a.yaml", text).definitions)
    assert [(u.owner, u.start_line, u.end_line) for u in units] == [(None, 1, 40), (None, 41, 100)]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_file_that_stops_anywhere_has_sound_lines(path):
    name, source, _ = read_fixture(path)
    for end in range(0, len(source), 3):
        count = len(split_lines(source[:end]))
        for d in facts_of(name, source[:end]).definitions:
            assert d.name
            assert 1 <= d.comment_line <= d.start_line <= d.end_line <= count


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_what_is_never_closed_is_still_read(extension):
    for piece in ("{", "a{", '"', "'", "/*", "<a ", "<!--", "`", "a.", " ", "\n", "url(", "# ["):
        assert not facts_of(f"a{extension}", piece * 5000).problem
