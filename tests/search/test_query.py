"""How queries are read."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from symscout.search.forms import other_forms
from symscout.search.query import QueryKind, analyse_query
from symscout.search.questions import Question, QuestionKind
from symscout.search.reports import Frame, read_report

REPORT = """Crash when `parse_header` meets an empty line
<!-- Thanks for reporting! Please fill in the template. -->
### Describe the bug
The importer stops as soon as the file has a blank line.
- [x] I have searched the tracker
```
ERROR: cannot decode record 17 of the ledger 'march.csv'
Traceback (most recent call last):
  File "/srv/venv/site-packages/ledger/reader.py", line 80, in next_record
    at Parser.advance (/app/src/parser.js:12:5)
```
### Environment
numpy: 2.1.0
"""


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("RetryMiddleware", QueryKind.IDENTIFIER),
        ("std::io::copy", QueryKind.IDENTIFIER),
        ("where are failed requests retried", QueryKind.PROSE),
        ("Crash on start\n" + "it fails again " * 20, QueryKind.REPORT),
    ],
)
def test_a_query_is_read_as_its_kind(text, kind):
    assert analyse_query(text).kind is kind


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("class User", Question(QuestionKind.TYPE, "User")),
        ("def login", Question(QuestionKind.FUNCTION, "login")),
        ("where is Session.close defined?", Question(QuestionKind.DEFINITION, "Session.close")),
        ("who calls login", Question(QuestionKind.CALLERS, "login")),
        ("what does `login()` call", Question(QuestionKind.CALLEES, "login")),
        ("User schema", Question(QuestionKind.MODEL, "User")),
        ("tests for login", Question(QuestionKind.TESTS, "login")),
        ("handler of POST /users/7", Question(QuestionKind.ROUTE, "/users/7", method="POST")),
        ("how a class is loaded", None),
    ],
)
def test_intents(text, intent):
    assert analyse_query(text).intent == intent


def test_a_long_question_is_a_kind_of_its_own_and_may_ask_for_a_test():
    words = "the pool hand an idle connection to the next caller who has waited longest "
    assert analyse_query(f"how does {words}").kind is QueryKind.QUESTION
    assert analyse_query(f"Does {words * 3}?").kind is QueryKind.QUESTION
    assert analyse_query(f"Make {words}").kind is QueryKind.PROSE
    assert analyse_query(f"Make {words * 3}").kind is QueryKind.REPORT
    assert analyse_query("which test checks that a cookie expires").wants_tests
    assert not analyse_query("how are failing tests reported").wants_tests


def test_plain_words_are_not_taken_for_names():
    assert analyse_query("filter the INFO lines when you run it").names == set()
    assert analyse_query("why does run() skip max_retries").names == {"run", "max_retries"}


def test_two_subjects_are_parts():
    assert analyse_query("cookies and proxy settings").parts == [["cooki"], ["proxi", "set"]]
    assert analyse_query("proxy settings").parts == []


@pytest.mark.parametrize(
    ("word", "form"),
    [("watch", "watcher"), ("watcher", "watch"), ("index", "reindex"), ("config", "cfg")],
)
def test_other_forms(word, form):
    assert form in other_forms(word)


def test_a_report_is_read_without_its_template():
    report = read_report(REPORT)
    assert report.prose.strip() == "The importer stops as soon as the file has a blank line."
    assert report.quoted == ["parse_header"]
    assert report.frames == [
        Frame("/srv/venv/site-packages/ledger/reader.py", "next_record"),
        Frame("/app/src/parser.js", "advance"),
    ]
    assert report.messages == ["cannot decode record of the ledger"]


def test_a_title_counts_for_more_than_the_text_and_that_for_more_than_what_is_pasted():
    terms = analyse_query(REPORT).terms
    assert terms["crash"] > terms["blank"] > terms["decod"]


@given(st.lists(st.sampled_from([*REPORT.split(" "), "\n", "and", "`", "/", "é", "类"])))
def test_any_text_can_be_read(pieces):
    query = analyse_query(" ".join(pieces))
    assert all(weight > 0 for weight in query.terms.values())
