"""Naming a symbol, and reading one, several or a file's."""

import json

import pytest

from symscout import GetDefinition, GetFileSymbols, HydrateSymbols
from tests.operations.shop import failure

TOTAL = "billing/invoice.py::Invoice.total"
TITLE = "web/price.test.js::rounds up, never down"


def definition(shop, symbol, **more):
    return shop.run(GetDefinition(symbol=symbol, **more)).symbol


@pytest.mark.parametrize(
    "name",
    [
        TOTAL,
        "Invoice.total",
        "Invoice::total",
        "Invoice#total",
        "Invoice.total()",
        "billing.invoice.Invoice.total",
        "billing/invoice.py::total",
        "billing/invoice.py:total",
        "./billing/invoice.py::Invoice::total",
        "billing/invoice.py:13",
        "billing/invoice.py:16:9",
        "billing/invoice.py:14-16",
    ],
)
def test_ways_to_name_a_symbol(shop, name):
    assert definition(shop, name).id == TOTAL


def test_a_class_wins_over_its_constructor(shop):
    assert definition(shop, "Cart").kind == "class"
    assert definition(shop, "shop/Cart.java:2").kind == "constructor"


def test_code_wins_over_an_overload_signature(shop):
    assert definition(shop, "formatPrice").start_line == 2


@pytest.mark.parametrize("name", ["total", "Cart.add"])
def test_a_tie_lists_ids_that_each_resolve(shop, name):
    error = failure(definition, shop, name)
    assert (error.code, len(set(error.candidates))) == ("ambiguous", 2)
    assert [definition(shop, choice).id for choice in error.candidates] == error.candidates


@pytest.mark.parametrize(
    ("name", "code", "advice"),
    [
        ("send_invoce", "not_found", "mean send_invoice"),
        ("Parcel.totl", "not_found", "mean Parcel.total"),
        ("Parcl.total", "not_found", "mean Parcel.total"),
        ("billing/invoice.py::Invoce", "not_found", "mean Invoice"),
        ("billing/invoce.py::Invoice", "not_found", "mean billing/invoice.py"),
        ("billing/invoice.py:2", "not_found", "get_file_symbols"),
        ("billing/invoice.py", "invalid_argument", "is a file"),
        ("billing/invoice.py:99", "invalid_argument", "it has 21"),
        ("billing/invoice.py:9-3", "invalid_argument", "ends before"),
        ("../billing/invoice.py:16", "invalid_argument", "outside the repository"),
    ],
)
def test_a_miss_says_what_to_try(shop, name, code, advice):
    error = failure(definition, shop, name)
    assert error.code == code
    assert advice in str(error)


def test_source_has_the_decorators_and_the_comment_stands_before_it(shop):
    symbol = definition(shop, TOTAL)
    assert (symbol.start_line, symbol.end_line) == (14, 16)
    assert symbol.source.startswith("    @functools.cache\n")
    assert symbol.before == ["    # The sum, before tax."]


def test_context_stops_at_the_ends_of_the_file(shop):
    symbol = definition(shop, "Parcel.total", context_lines=100)
    assert (len(symbol.before), len(symbol.after)) == (1, 6)


def test_source_has_lf_line_ends(shop):
    assert definition(shop, "windows").source == "def windows():\n    return 1"


@pytest.mark.parametrize("spell", [list, ",".join, ", ".join, json.dumps])
def test_ids_may_hold_commas(shop, spell):
    ids = [TITLE, "odd/a,b.py::comma", TOTAL, "NOTES.md:1-2"]
    assert [symbol.id for symbol in shop.run(HydrateSymbols(ids=spell(ids))).symbols] == ids


def test_hydrate_returns_what_it_can_and_lists_the_rest(shop):
    ids = ["send_invoice", "billing/invoice.py:19", "qqqq", "total", "NOTES.md:99"]
    result = shop.run(HydrateSymbols(ids=ids))
    assert [symbol.doc for symbol in result.symbols] == ["Email an invoice to a customer."]
    assert [row.code for row in result.missing] == ["not_found", "ambiguous", "invalid_argument"]
    assert TOTAL in result.missing[1].candidates
    assert TOTAL in result.warnings[1]


@pytest.mark.parametrize(("ids", "code"), [("qqqq", "not_found"), (" , ", "invalid_argument")])
def test_hydrate_fails_if_it_has_nothing(shop, ids, code):
    assert failure(shop.run, HydrateSymbols(ids=ids)).code == code


def test_an_outline_is_flat_and_names_parents_from_other_pages(shop):
    result = shop.run(GetFileSymbols(path="shipping/parcel.py", offset=1))
    assert result.total == 3
    assert [(row.name, row.parent) for row in result.symbols] == [
        ("total", "shipping/parcel.py::Parcel"),
        ("retry_delivery", None),
    ]
