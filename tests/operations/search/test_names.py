"""Search by name and by path, and the filters that searches share."""

import pytest

from symscout import SearchCode, SearchFiles, SearchSymbols, SearchText
from tests.operations.shop import FILES, failure


def symbols(shop, query, **more):
    return shop.run(SearchSymbols(query=query, **more)).symbols


def paths(shop, **arguments):
    return [file.path for file in shop.run(SearchFiles(**arguments)).files]


def test_exact_names_precede_prefixes_and_substrings(shop):
    assert [(row.name, row.match) for row in symbols(shop, "send_invoice")][:3] == [
        ("send_invoice", "exact"),
        ("send_invoice_copy", "prefix"),
        ("test_send_invoice", "substring"),
    ]


@pytest.mark.parametrize(
    ("query", "name", "match"),
    [
        ("sendInvoice", "send_invoice", "exact"),
        ("Parcel.total", "Parcel.total", "exact"),
        ("Parcel::total()", "Parcel.total", "exact"),
        ("shipping.parcel.Parcel.total", "Parcel.total", "exact"),
        ("shipping/parcel.py::Parcel.total", "Parcel.total", "exact"),
        ("retry_delivrey", "retry_delivery", "fuzzy"),
        ("delivry", "retry_delivery", "fuzzy"),
    ],
)
def test_ways_to_write_a_name(shop, query, name, match):
    first = symbols(shop, query)[0]
    assert (first.qualified_name, first.match) == (name, match)


@pytest.mark.parametrize("query", ["qqqq", "::", ".", "*", "%"])
def test_what_is_no_name_finds_nothing(shop, query):
    assert shop.run(SearchSymbols(query=query)).found_nothing


@pytest.mark.parametrize(
    ("only", "names"),
    [
        ({}, {"Invoice", "send_invoice", "send_invoice_copy", "test_send_invoice"}),
        ({"kind": "class,struct"}, {"Invoice"}),
        ({"exclude_tests": True}, {"Invoice", "send_invoice", "send_invoice_copy"}),
        ({"exclude_generated": True}, {"Invoice", "send_invoice", "test_send_invoice"}),
        ({"language": "go"}, set()),
    ],
)
def test_symbol_filters(shop, only, names):
    assert {row.name for row in symbols(shop, "invoice", **only)} == names


@pytest.mark.parametrize(
    ("only", "expected"),
    [
        ({"path": "shipping"}, ["shipping/depot.go", "shipping/parcel.py"]),
        ({"path": "./shipping/", "language": "Go"}, ["shipping/depot.go"]),
        ({"path": "ship"}, []),
        ({"path": "shop/Cart.java"}, ["shop/Cart.java"]),
        ({"path": "*.go"}, ["shipping/depot.go"]),
        ({"path": "web/[id]"}, ["web/[id]/price.ts"]),
        ({"path": "web/**/*.ts"}, ["web/[id]/price.ts"]),
        ({"language": "go,java"}, ["shipping/depot.go", "shop/Cart.java"]),
        ({"query": "*.java"}, ["shop/Cart.java"]),
        ({"query": "shipping/par"}, ["shipping/parcel.py"]),
    ],
)
def test_file_filters(shop, only, expected):
    assert paths(shop, **only) == expected


@pytest.mark.parametrize("search", [SearchCode, SearchSymbols, SearchFiles, SearchText])
def test_a_filter_that_admits_no_file_is_pointed_out(shop, search):
    result = shop.run(search(query="invoice", path="biling"))
    assert (result.total, result.warnings) == (0, ["Nothing in the index passes the filters."])


@pytest.mark.parametrize(
    ("only", "advice"),
    [({"language": "pyton"}, "'python'"), ({"path": "*\\"}, "malformed"), ({"path": "../"}, "..")],
)
def test_bad_filters(shop, only, advice):
    error = failure(paths, shop, **only)
    assert error.code == "invalid_argument"
    assert advice in str(error)


def test_files_are_listed_with_their_sizes(shop):
    files = {file.path: file for file in shop.run(SearchFiles()).files}
    assert list(files) == sorted(FILES.keys() - {"logo.png"})
    assert (files["shipping/parcel.py"].lines, files["shipping/parcel.py"].symbols) == (9, 3)


def test_files_are_ranked_for_a_subject(shop):
    assert paths(shop, query="failed delivery")[0] == "shipping/parcel.py"


def test_a_large_limit_ranks_as_many_files(project):
    project.write({f"part_{n}.txt": f"heron {n}\n" for n in range(300)})
    assert project.run(SearchFiles(query="heron", limit=300)).total == 300
