"""Symbol cards: each field, their size, and their ETags."""

import importlib.util
from pathlib import Path
from statistics import median

import pytest

from benchmarks.cards import measure
from symscout import GetSymbolCard, SymscoutError
from symscout.operations.framework.text import to_text
from tests.support import Project

FILES = '''
    #- shop/cart.py
    import json
    import logging
    from os import remove
    from shop.prices import Price, price_of

    log = logging.getLogger()

    class Cart:
        def __init__(self):
            self.items = []

        def add(self, name, count):
            """Put an item in, e.g. a Book. It may raise nothing else."""
            assert count > 0, "positive"
            if not name:
                raise ValueError("no name")
            self.items.append(price_of(name))
            self.last = Price()
            remove("cart.lock")
            log.info("added")
    #- shop/prices.py
    class Price:
        def __init__(self): ...
    def price_of(name): ...
    def unused(): ...
    #- shop/main.py
    from shop.cart import Cart
    def main():
        Cart().add("book", 1)
    #- tests/test_cart.py
    from shop.cart import Cart
    def test_add():
        Cart().add("pen", 2)
    #- pool/pool.go
    package pool
    import "path"
    type Pool struct { size int }
    func (p *Pool) Grow() { p.size = 2 }
    func New(path string) Pool { return Pool{size: len(path)} }
'''


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cards")
    with Project(folder / "store") as project:
        yield project.write(FILES).commit().open(home=folder / "data", embeddings_backend="none")


def card_of(repo, symbol, *etags):
    (card,) = repo.run(GetSymbolCard(symbol=symbol, etags=etags)).cards
    return card


def test_every_field_comes_from_the_code(store):
    card = card_of(store, "Cart.add")
    assert card.community
    assert to_text(card.lines()).split("\n") == [
        f"shop/cart.py:12-20 method Cart.add etag {card.etag}",
        "def add(self, name, count)",
        "Put an item in, e.g. a Book.",
        "raises ValueError; asserts count > 0; writes items, last; files (remove); logs",
        "calls price_of 1, Price 1; imports shop.prices, os",
        f"fan-in 2, fan-out 6; 1 commit/30d; community {card.community}; "
        "chain intermediate, depth 1 from main",
        "test tests/test_cart.py:2 (distance 1, matching file)",
    ]


def test_the_nearest_test_may_be_far_or_missing(store):
    test = card_of(store, "price_of").nearest_test
    assert (test.id, test.distance) == ("tests/test_cart.py::test_add", 2)
    assert test.proximity == "elsewhere"
    result = store.run(GetSymbolCard(symbol="unused"))
    assert (result.cards[0].nearest_test, result.warnings) == (None, [])


def test_writes_are_side_effects_except_in_a_constructor(store):
    assert [effect.names for effect in card_of(store, "Pool.Grow").side_effects] == [["size"]]
    assert not card_of(store, "Cart.__init__").side_effects


def test_a_literal_writes_nothing_and_a_parameter_is_no_import(store):
    card = card_of(store, "New")
    assert (card.side_effects, card.imports) == ([], [])


def test_a_missing_symbol_fails_only_if_all_do(store):
    result = store.run(GetSymbolCard(symbol="Cart,nothing,main"))
    assert [card.name for card in result.cards] == ["Cart", "main"]
    assert [each.id for each in result.missing] == ["nothing"]
    with pytest.raises(SymscoutError, match="No symbol 'nothing'"):
        card_of(store, "nothing")


def test_an_etag_holds_until_the_symbol_or_its_card_changes(project):
    project.write({"a.py": "def one():\n    return 1\n", "b.py": "def two(): ...\n"})
    repo = project.open(embeddings_backend="none")
    one, two = repo.run(GetSymbolCard(symbol="one,two")).cards
    assert one.churn_30d is None
    project.write({"a.py": "def one():\n    return 3\n"})
    edited, same = repo.run(GetSymbolCard(symbol="one,two", etags=[one.etag, two.etag])).cards
    assert not edited.not_modified
    assert same.model_dump() == {"id": "b.py::two", "etag": two.etag, "not_modified": True}
    project.write({"c.py": "from b import two\ndef three():\n    two()\n"})
    assert card_of(repo, "two", two.etag).fan_in == 1


def test_the_median_card_of_the_standard_library_is_small(project):
    modules = ("configparser", "shlex", "netrc", "json.decoder", "json.scanner", "logging.config")
    sources = {name: Path(importlib.util.find_spec(name).origin) for name in modules}
    project.write({f"{n.replace('.', '/')}.py": path.read_bytes() for n, path in sources.items()})
    sizes = [each.tokens for each in measure(project.commit().open(embeddings_backend="none"))]
    assert len(sizes) > 150
    assert median(sizes) <= 120
