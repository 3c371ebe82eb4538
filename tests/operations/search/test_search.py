"""Ranked search. Only cases that any sensible weights get right belong here."""

import pytest

from symscout import SearchCode
from tests.operations.shop import failure

RETRY = "shipping/parcel.py::retry_delivery"


def hits(shop, query, **more):
    return shop.run(SearchCode(query=query, **more)).hits


@pytest.mark.parametrize("mode", ["hybrid", "keyword", "vector"])
@pytest.mark.parametrize("query", ["retry_delivery", "try a failed delivery again"])
def test_the_obvious_answer_is_first(shop, query, mode):
    assert hits(shop, query, mode=mode)[0].id == RETRY


def test_context_says_how_much_source_a_hit_carries(shop):
    none, snippets, full = (
        hits(shop, "retry_delivery", context=context)[0] for context in ("none", "snippets", "full")
    )
    lines = (shop.root / none.path).read_text().splitlines()
    assert (none.snippet, none.source) == (None, None)
    assert snippets.snippet
    assert all(row.text == lines[row.line - 1] for row in snippets.snippet)
    assert full.source == "\n".join(lines[5:9])


def test_pages_join_into_one_ranking(shop):
    whole = shop.run(SearchCode(query="invoice", limit=1000))
    first, second = (shop.run(SearchCode(query="invoice", limit=2, offset=n)) for n in (0, 2))
    assert first.hits + second.hits == whole.hits[:4]
    assert (first.total, first.truncated, whole.truncated) == (len(whole.hits), True, False)


def test_the_largest_offset_gives_an_empty_page(shop):
    assert hits(shop, "invoice", offset=1 << 31) == []


def test_min_score_cuts_the_ranking(shop):
    every = hits(shop, "invoice")
    least = every[1].score
    assert hits(shop, "invoice", min_score=least) == [hit for hit in every if hit.score >= least]


def test_filters_apply_before_the_limit(shop):
    found = hits(shop, "invoice total", path="shipping", kind="method", language="python", limit=1)
    assert [hit.id for hit in found] == ["shipping/parcel.py::Parcel.total"]


@pytest.mark.parametrize(
    "query",
    ['"retry', "name:retry_delivery", "retry AND NOT delivery", "retry*", "(retry OR", "-retry^2~"],
)
def test_no_character_of_a_query_is_syntax(shop, query):
    assert RETRY in [hit.id for hit in hits(shop, query, mode="keyword")]


@pytest.mark.parametrize("query", ["*", "::", '"', "?!.", "\0"])
def test_punctuation_alone_finds_nothing_and_points_to_grep(shop, query):
    result = shop.run(SearchCode(query=query))
    assert result.found_nothing
    assert "search_text" in result.warnings[0]


def test_a_blank_query_is_refused(shop):
    assert failure(hits, shop, " \n").code == "invalid_argument"


def test_a_query_may_reach_the_limit_but_not_pass_it(shop):
    query = "retry delivery ".ljust(100_000)
    assert hits(shop, query)[0].id == RETRY
    assert "100,000" in failure(hits, shop, query + "x").message


@pytest.mark.parametrize(
    ("query", "line"),
    [
        ("Cart.total(int, String)", 5),
        ("com.shop.Cart.total(int)", 4),
        ("at com.shop.Cart.clear(Cart.java:6)", 6),
    ],
)
def test_a_name_is_found_as_code_and_stack_traces_spell_it(project, query, line):
    project.write("""
        #- com/shop/Cart.java
        package com.shop;
        import com.shop.cart.clear.Java;
        class Cart {
            int total(int count) { return count; }
            int total(int count, String code) { return 0; }
            void clear() {}
        }
    """)
    result = project.run(SearchCode(query=query))
    assert (result.match, result.hits[0].start_line) == ("strong", line)
