"""Whatever our readers are given, they return a value or name the fault."""

import codecs
import json
from encodings.aliases import aliases

import pytest
from hypothesis import given
from hypothesis import strategies as st

from symscout import ErrorCode, SymscoutError
from symscout.core.preferences import Preferences
from symscout.core.settings import Settings
from symscout.indexer.decoding import decode
from symscout.indexer.reading import SkippedFileError, text_of
from symscout.search.query import analyse_query
from symscout.search.questions import parse_question
from tests.fuzz.effort import examples


def mixtures(*pieces):
    """Random text seldom holds what a reader looks for, so that is mixed in."""
    return st.lists(st.sampled_from(pieces) | st.text(max_size=4), max_size=25).map("".join)


QUERIES = mixtures(
    *["who calls ", "where is ", " defined", "tests for ", "how does ", " reach ", " and ", "the "],
    *["class ", "GET ", "/users/{id}", "Cart.add", "a::b", "()", "`", "```", "?", " ", "\n", "\r"],
    *['File "a.py", line 3, in f', "at f (a.js:1:2)", "Error: ", "<!--", "-->", "## Versions\n"],
    *["_", "$", "#", ".", "İ", "ß", "ǅ", "解析", "\u0301", "\0", "٣", "²"],
)


@examples(100)
@given(QUERIES)
def test_any_query_is_read(text):
    query = analyse_query(text)
    assert all(term.split() == [term] and weight > 0 for term, weight in query.terms.items())
    assert parse_question(text).kind


@pytest.mark.parametrize("piece", ["a", "\n", " ", "-\n", "<!--", "Error"])
def test_a_long_run_of_one_thing_is_read_without_backtracking(piece):
    """Otherwise each of these takes minutes or hours."""
    assert "heron" in analyse_query(f"heron\n\n at {piece * (50_000 // len(piece))}!").terms


MARKS = [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE]
CODECS = [*sorted(set(aliases.values())), "idna", "punycode", "raw_unicode_escape", "undefined"]
DECLARATIONS = st.sampled_from(CODECS).map(lambda name: f"# coding: {name}\n".encode())
ENCODED = st.builds(
    str.encode,
    mixtures(
        "x = 1", "\n", "\r", "\r\n", '"', "é", "解析配置", "файл", "-----BEGIN PRIVATE KEY-----"
    ),
    st.sampled_from(["utf-8", "utf-16-le", "utf-16-be", "gb18030", "cp932", "cp1251", "latin-1"]),
    st.just("replace"),
)
CONTENTS = st.builds(
    lambda start, parts: start + b"".join(parts),
    st.sampled_from(MARKS) | DECLARATIONS,
    st.lists(ENCODED | st.binary(max_size=8), max_size=3),
)


@examples(100)
@given(CONTENTS, st.sampled_from(["a.py", ".env"]))
def test_any_bytes_give_storable_text_with_the_same_lines_or_a_reason(data, path):
    try:
        text = text_of(path, data)
    except SkippedFileError:
        return
    assert text.encode().count(b"\n") == decode(data).count("\n")


WORDS = mixtures(
    "~", "/", "nobody", "\0", "*", "[", "]", "z-a", "\\", "!", ",", '"', "-", "9", "e", "nan"
)
VALUES = st.one_of(WORDS, st.integers(), st.floats(), st.booleans(), st.lists(WORDS, max_size=2))
# Paths and patterns are read by our own validators, so they are drawn as often as all the rest.
NAMES = st.sampled_from(["home", "repo_roots", "exclude_patterns"]) | st.sampled_from(
    [*Settings.model_fields, "unknown"]
)


@examples(100)
@given(NAMES, VALUES, st.sampled_from(["keyword", "variable", "file"]))
def test_any_setting_is_taken_or_named(tmp_path, name, value, source):
    text = value if isinstance(value, str) else json.dumps(value)
    (tmp_path / "config.toml").write_text(f"{name} = {json.dumps(value)}" * (source == "file"))
    environment = {"SYMSCOUT_HOME": str(tmp_path)}
    environment |= {f"SYMSCOUT_{name.upper()}": text} if source == "variable" else {}
    try:
        settings = Preferences({name: value} if source == "keyword" else {}, environment)
        assert settings.settings(None).home.is_absolute()
    except SymscoutError as error:
        assert name in error.message or "config.toml" in error.message  # noqa: PT017


@examples(30)
@given(mixtures("a", " = ", "[", "]", "{", "}", '"', "'''", "\n", ".", "1", "1979-05-27", "\\u"))
def test_any_settings_file_is_taken_or_named(tmp_path, text):
    (tmp_path / ".symscout.toml").write_bytes(f"unknown = 1\n{text}".encode())
    with pytest.raises(SymscoutError, match=r"\.symscout\.toml") as caught:
        Preferences({}).settings(tmp_path)
    assert caught.value.code is ErrorCode.INVALID_ARGUMENT
