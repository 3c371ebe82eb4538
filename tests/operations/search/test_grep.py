"""Search for exact text."""

import pytest

from symscout import SearchText
from tests.operations.shop import failure


def places(shop, **arguments):
    return [f"{match.path}:{match.line}" for match in shop.run(SearchText(**arguments)).matches]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"query": "a.*b"}, ["NOTES.md:2"]),
        ({"query": ["TAX_RATE", "backoff"]}, ["billing/invoice.py:4", "shipping/parcel.py:9"]),
        ({"query": "invoice, address"}, ["billing/invoice.py:19"]),
        ({"query": "tax_rate"}, []),
        ({"query": "GRÖßE", "ignore_case": True}, ["NOTES.md:3"]),
        ({"query": "価格"}, ["NOTES.md:3"]),
        ({"query": "row 5", "whole_words": True}, ["odd/numbers.txt:5"]),
        ({"query": "total", "kind": "function"}, ["billing/invoice.py:21"]),
        ({"query": "Invoice(", "exclude_tests": True}, []),
        ({"query": "hunter2"}, []),
        ({"regex": r"^class \w+l:$"}, ["shipping/parcel.py:1"]),
        ({"regex": r"return 1$"}, ["odd/crlf.py:2"]),
        ({"regex": r"row 1\srow 2"}, []),
        (
            {"regex": "^$", "path": "shipping/parcel.py"},
            [f"shipping/parcel.py:{n}" for n in (4, 5)],
        ),
        ({"regex": "true"}, ["NOTES.md:1"]),
        ({"query": "TAX.*2", "regex": True}, ["billing/invoice.py:4"]),
        ({"query": "TAX.*2", "regex": "true"}, ["billing/invoice.py:4"]),
        ({"query": "a.*b", "regex": "false"}, ["NOTES.md:2"]),
    ],
)
def test_matching(shop, arguments, expected):
    assert places(shop, **arguments) == expected


def test_a_match_has_its_symbol_and_surroundings(shop):
    (match,) = shop.run(SearchText(query="sum(self", context_lines=1)).matches
    assert match.enclosing == "billing/invoice.py::Invoice.total"
    assert (match.before, match.after) == (["    def total(self):"], [""])


@pytest.mark.parametrize(
    ("by", "key"),
    [("file", "shipping/parcel.py"), ("symbol", "shipping/parcel.py::retry_delivery")],
)
def test_groups_count_matches_beyond_the_page(shop, by, key):
    result = shop.run(SearchText(query="attempt", group_by=by, limit=1))
    assert [(group.key, group.count) for group in result.groups] == [(key, 3)]


def test_ranking_puts_definitions_first(shop):
    assert places(shop, query="Invoice")[0] == "billing/invoice.py:1"
    assert places(shop, query="Invoice", ranked=True)[0] == "billing/invoice.py:7"


@pytest.mark.parametrize(
    ("offset", "shown", "truncated"),
    [(0, 50, True), (450, 50, False), (499, 1, False), (500, 0, False)],
)
def test_paging(shop, offset, shown, truncated):
    result = shop.run(SearchText(regex="^row", offset=offset))
    assert [match.line for match in result.matches] == list(range(offset + 1, offset + 1 + shown))
    assert (result.total, result.truncated, result.found_nothing) == (500, truncated, False)


def test_a_long_line_is_cut_around_the_match(shop):
    (match,) = shop.run(SearchText(query="needle")).matches
    assert len(match.text) < 250
    assert match.text.strip("…").strip("az") == " needle "


def test_a_double_escaped_regex_is_retried_only_if_it_finds_nothing(shop):
    retried = shop.run(SearchText(regex=r"backoff\\("))
    assert retried.total == 1
    assert "double-escaped" in retried.warnings[0]
    assert shop.run(SearchText(regex=r"TAX\\w+")).total == 1
    meant = shop.run(SearchText(regex=r"C:\\shop"))
    assert (meant.total, meant.warnings) == (1, [])


def test_a_pattern_given_as_a_term_gets_advice(shop):
    assert "regex" in shop.run(SearchText(query="TAX.*2")).warnings[0]


def test_a_pathological_regex_takes_linear_time(shop):
    assert shop.repo.run(SearchText(regex="^(a+)+$", path="odd/wide.txt"), timeout=20).total == 0


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"regex": True},
        {"query": "a", "regex": "b"},
        {"query": [""]},
        {"query": "a\nb"},
        {"regex": "("},
        {"regex": "(?<=a)b"},
        {"regex": "((a{1000}){1000}){1000}"},
    ],
)
def test_bad_requests(shop, arguments):
    assert failure(places, shop, **arguments).code == "invalid_argument"


def test_text_files_that_were_skipped_are_reported(project):
    repo = project.write({"a.txt": "x\n", "dist/a.min.js": "needle"}).open(
        embeddings_backend="none"
    )
    assert "1 skipped text file" in repo.run(SearchText(query="needle")).warnings[0]
    assert repo.run(SearchText(query="needle", exclude_generated=True)).warnings == []
