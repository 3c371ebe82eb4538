"""How sure a search and an answer say that they are, about packages of the standard library."""

import json
import logging
import shutil
from pathlib import Path

import pytest

from symscout import AskCode, GetContextBundle, RefreshIndex, SearchCode
from symscout.operations.framework.text import to_text
from tests.support import Project

SURE = "escape non-ascii characters in a json string as a surrogate pair"
VAGUE = "how is a handler initialised"
FOREIGN = "how does the query planner choose between a hash join and a merge join"


@pytest.fixture(scope="module", params=["transformer", "words"])
def library(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("confidence")
    has_model = request.param == "transformer"
    more = {"default_model_folder": request.getfixturevalue("model_folder")} if has_model else {}
    with Project(folder / "library") as project:
        for package in (json, logging):
            source, skipped = Path(package.__file__).parent, shutil.ignore_patterns("__pycache__")
            shutil.copytree(source, project.root / source.name, ignore=skipped)
        repo = project.open(home=folder / "data", **more)
        repo.run(RefreshIndex())
        yield repo


def text_of(result):
    return to_text(result.lines())


@pytest.mark.parametrize(
    ("query", "match"),
    [
        (SURE, "strong"),
        (VAGUE, "likely"),
        (FOREIGN, "weak"),
        ("refund a card payment", "weak"),
        ("RotatingFileHandler", "strong"),
        ("Logger.callHandlers", "strong"),
        ("Printer.callHandlers", "likely"),
        ("shouldRollover", "strong"),
        ("unicode_escapes", "weak"),
        ("sort_keys", "likely"),
        ("RotatingSocketHandler", "weak"),
    ],
)
def test_a_search_says_how_well_it_matched_in_its_first_line(library, query, match):
    result = library.run(SearchCode(query=query))
    assert result.match == match
    assert text_of(result).startswith(f"{match.capitalize()} match")


@pytest.mark.parametrize("mode", ["keyword", "vector"])
def test_each_mode_tells_its_own_subject_from_another(library, mode):
    assert library.run(SearchCode(query=SURE, mode=mode)).match != "weak"
    assert library.run(SearchCode(query=FOREIGN, mode=mode)).match == "weak"


def test_a_weak_search_shows_little_unless_more_is_asked_for(library):
    short = library.run(SearchCode(query=FOREIGN, context="snippets"))
    assert (len(short.hits), short.truncated) == (3, True)
    assert max(len(hit.snippet) for hit in short.hits) <= 2
    assert len(library.run(SearchCode(query=FOREIGN, limit=10)).hits) == 10


@pytest.mark.parametrize(
    ("query", "absent", "first"),
    [
        ("rolover at midnigth", ["rolover", "midnigth"], "rollover"),
        ("RotatingFileHandlr", ["RotatingFileHandlr"], "RotatingFileHandler"),
    ],
)
def test_a_weak_search_suggests_the_repositorys_own_words(library, query, absent, first):
    result = library.run(SearchCode(query=query, mode="keyword"))
    assert (result.match, result.absent, result.suggestions[0]) == ("weak", absent, first)
    assert f"The nearest words here are {first}" in text_of(result).partition("\n")[0]


def test_a_sure_answer_has_the_deciding_code_and_stops(library):
    answer = library.run(AskCode(question=SURE))
    assert (answer.match, answer.coverage.status) == ("strong", "complete")
    assert answer.evidence[0].symbol.startswith("json/encoder.py::py_encode_basestring_ascii")
    assert len(text_of(answer)) < 2000


def test_an_unsure_answer_lists_candidates_by_a_line_or_two(library):
    answer = library.run(AskCode(question=VAGUE))
    assert (answer.match, answer.coverage.status) == ("likely", "partial")
    assert text_of(answer).startswith("Not sure.")
    symbols = [item.symbol for item in answer.evidence for line in item.source.split("\n") if line]
    assert 3 < len(set(symbols)) <= 15
    assert max(map(symbols.count, symbols)) <= 2
    longer = library.run(AskCode(question=VAGUE, budget=2000))
    assert 2 * len(text_of(answer)) < len(text_of(longer)) < 8000


@pytest.mark.parametrize(
    "asked",
    [
        AskCode(question=FOREIGN),
        AskCode(question=FOREIGN, budget=2000),
        GetContextBundle(task=FOREIGN),
    ],
)
def test_a_question_about_something_else_gets_a_short_weak_answer(library, asked):
    answer = library.run(asked)
    assert (answer.match, answer.coverage.status != "complete") == ("weak", True)
    assert text_of(answer).startswith("Weak match: nothing here")
    assert len(text_of(answer)) < 1200
