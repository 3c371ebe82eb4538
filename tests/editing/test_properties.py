"""What holds for every symbol, in every language and however the file was saved."""

import codecs
import random
from collections import Counter
from functools import partial

import pytest

from symscout import BatchEdit, GetFileSymbols, HydrateSymbols, ReplaceSymbolBody
from symscout.languages.inspection.extents import locate
from symscout.languages.inspection.literals import lines_in_strings
from tests.languages.checks import FIXTURES, read_fixture
from tests.reuse import in_parser

pytestmark = pytest.mark.slow

# Some templates define no symbols.
SAMPLES = {name: source for name, source, outline in map(read_fixture, FIXTURES) if outline.strip()}
SAMPLES[".env"] = 'export A="one\ntwo"\n# note\nB=hunter2  # why\nC=\n'
# The first two name one element twice, or the whole file by a tag; the third is no strict JSON.
# In the last, a type may not lose its only field.
NOT_DELETED_FROM = {"sample.html", "sample.svelte", "sample.json", "sample.graphql"}


def mixed(text):
    chance = random.Random(0)
    return "".join(line + chance.choice(["\n", "\r\n"]) for line in text.split("\n")).encode()


FILE_FORMATS = {
    "utf-8": str.encode,
    "no last line feed": lambda text: text.rstrip("\n").encode(),
    "crlf with a mark": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed line ends": mixed,
    "utf-16-le": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "utf-16-be, unmarked": partial(str.encode, encoding="utf-16-be"),
    "utf-32": partial(str.encode, encoding="utf-32"),
    "latin-1": partial(str.encode, encoding="latin-1", errors="replace"),
    "gbk": partial(str.encode, encoding="gbk", errors="replace"),
}


def sources(scratch, path):
    ids = [row.id for row in scratch.run(GetFileSymbols(path=path, limit=1000)).symbols]
    return {row.id: row.source for row in scratch.run(HydrateSymbols(ids=ids)).symbols}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_symbols_own_text_changes_nothing(scratch, name):
    scratch.write({name: SAMPLES[name]})
    own = sources(scratch, name)
    assert own
    changed = {
        symbol: diff
        for symbol, source in own.items()
        if (diff := scratch.run(ReplaceSymbolBody(symbol=symbol, source=source)).diff)
    }
    assert not changed
    assert (scratch.root / name).read_text(encoding="utf-8") == SAMPLES[name]


def test_a_deletion_leaves_every_other_symbol_as_it_was(scratch):
    """Of the symbols that have lines of their own, every other one goes."""
    scratch.write(SAMPLES)
    edits, kept = [], {}
    for name in SAMPLES.keys() - NOT_DELETED_FROM:
        text, places = SAMPLES[name], in_parser(locate, name, SAMPLES[name])
        lines = Counter(
            n for each in places if not any(map(each.holds, places)) for n in rows(each)
        )
        names = Counter(each.definition.qualified_name for each in places)
        alone = [
            each
            for each in places
            if not any(map(each.holds, places))
            and all(lines[n] == 1 for n in rows(each))
            and names[each.definition.qualified_name] == 1
            and not text[: each.start].rpartition("\n")[2].strip()
            and not (each.layout.implied or each.layout.sharing)
        ]
        ids = [f"{name}::{each.definition.qualified_name}" for each in alone]
        edits += [{"op": "delete", "symbol": symbol} for symbol in ids[::2]]
        kept[name] = [text[each.top : each.end] for each in alone[1::2]], ids[::2]
    assert len(edits) > 100
    scratch.run(BatchEdit(edits=edits))
    for name, (texts, gone) in kept.items():
        text = (scratch.root / name).read_text(encoding="utf-8")
        assert [each for each in texts if each not in text] == []
        assert not {
            f"{name}::{each.definition.qualified_name}" for each in in_parser(locate, name, text)
        } & set(gone)


def rows(place):
    return range(place.definition.start_line, place.definition.end_line + 1)


@pytest.mark.parametrize("file_format", FILE_FORMATS)
def test_an_edit_and_its_reverse_give_the_same_bytes_in_every_encoding(scratch, file_format):
    note = "中文注释，说明这个函数的用途" if file_format == "gbk" else "déjà vu, très naïve"
    text = f'# {note}\n\n\nclass A:\n    def f(self):\n        return "{note}"\n\n    x = 1\n'
    data, file = FILE_FORMATS[file_format](text), scratch.root / "a.py"
    scratch.write({"a.py": data})
    for symbol, source in sources(scratch, "a.py").items():
        assert not scratch.run(ReplaceSymbolBody(symbol=symbol, source=source)).applied
    own = sources(scratch, "a.py")["a.py::A.f"]
    scratch.run(ReplaceSymbolBody(symbol="A.f", source=own.replace("return", "yield ")))
    assert file.read_bytes() == FILE_FORMATS[file_format](text.replace("return", "yield "))
    scratch.run(BatchEdit(edits=[{"op": "insert", "symbol": "A.x", "source": "y = 2"}]))
    assert "a.py::A.y" in sources(scratch, "a.py")
    undo = [{"op": "delete", "symbol": "A.y"}, {"op": "replace", "symbol": "A.f", "source": own}]
    scratch.run(BatchEdit(edits=undo))
    assert file.read_bytes() == data


@pytest.mark.parametrize("file_format", FILE_FORMATS)
def test_own_text_changes_nothing_in_any_language_and_encoding(scratch, file_format):
    files = {name: FILE_FORMATS[file_format](text) for name, text in SAMPLES.items()}
    chance = random.Random(file_format)
    scratch.write(files)
    chosen = (chance.choice(sorted(sources(scratch, name).items())) for name in files)
    edits = [{"op": "replace", "symbol": symbol, "source": source} for symbol, source in chosen]
    assert not scratch.run(BatchEdit(edits=edits)).diff
    assert {name: (scratch.root / name).read_bytes() for name in files} == files


@pytest.mark.parametrize("name", sorted(SAMPLES.keys() - {".env", "sample.md"}))
def test_own_text_at_another_indentation_comes_back_to_its_place(scratch, name):
    text = SAMPLES[name]
    scratch.write({name: text})
    lines = text.split("\n")
    fixed = in_parser(lines_in_strings, name, text, range(1, len(lines) + 1))
    shifted = [line if n in fixed or not line else f"   {line}" for n, line in enumerate(lines, 1)]
    for row in scratch.run(GetFileSymbols(path=name, limit=1000)).symbols:
        if row.end_line > row.start_line:
            source = "\n".join(shifted[row.start_line - 1 : row.end_line])
            assert not scratch.run(ReplaceSymbolBody(symbol=row.id, source=source)).diff
