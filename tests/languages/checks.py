"""Check a language against a fixture: source, a divider, then the outline that it must give.

A fixture in `outlines/` is named after the file that it stands for, as in `sample.go.txt`.
An outline has a row for each definition, indented under its parent:

    3-9 method Cache.get#2 exported stub | def get(self, key) | The doc, with ⏎ between lines.

`python -m tests.languages.checks FILE` prints the outline of a fixture or of any source file.
"""

import sys
from collections import defaultdict
from difflib import ndiff
from pathlib import Path

from symscout.languages.extraction.extract import extract
from symscout.languages.registry import spec_for

FIXTURES = sorted((Path(__file__).parent / "outlines").glob("*.txt"))
DIVIDER = "------ outline ------\n"


def facts_of(name, text):
    return extract(text, spec_for(name, text), path=name)


def read_fixture(path):
    """The name of the file, its source and its expected outline."""
    source, _, expected = path.read_text(encoding="utf-8").partition(DIVIDER)
    return path.name.removesuffix(".txt"), source, expected


def check_outline(path):
    name, source, expected = read_fixture(path)
    facts = facts_of(name, source)
    assert not facts.problem, facts.problem
    found = outline_of(facts.definitions)
    if found != expected:
        difference = ndiff(expected.splitlines(), found.splitlines())
        raise AssertionError("\n".join(row for row in difference if row[0] in "+-"))


def outline_of(definitions):
    children = defaultdict(list)
    for index, definition in enumerate(definitions):
        children[definition.parent].append(index)

    def rows(parent, indent):
        for index in children[parent]:
            yield f"{indent}{_row(definitions[index])}\n"
            yield from rows(index, indent + "  ")

    return "".join(rows(None, ""))


def _row(d):
    lines = f"{d.start_line}-{d.end_line}" if d.end_line != d.start_line else f"{d.start_line}"
    flags = {
        "exported": d.exported,
        "test": d.is_test,
        "stub": d.is_stub,
        "implicit": d.is_implicit,
    }
    head = [lines, d.kind, d.qualified_name + d.suffix, *filter(flags.get, flags)]
    return " | ".join(filter(None, [" ".join(head), d.signature, d.doc.replace("\n", "⏎")]))


if __name__ == "__main__":
    name, source, _ = read_fixture(Path(sys.argv[1]))
    print(outline_of(facts_of(name, source).definitions), end="")
