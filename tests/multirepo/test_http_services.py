"""HTTP requests from one registered repository to another."""

from contextlib import ExitStack

import pytest

import symscout
from symscout import AskCode, FindAffectedCode, FindCallPath, GetCallHierarchy, GetFileSymbols
from tests.multirepo.libraries.test_registered import register
from tests.support import files_in

ORDERS = """
    #- app.py
    from fastapi import FastAPI
    app = FastAPI()
    def insert(): ...
    @app.post("/orders")
    def add_order():
        insert()
    @app.get("/health")
    def health(): ...
    @app.get("/version")
    def version(): ...
"""
MAIL = """
    #- server.js
    const app = require("express")();
    function deliver() {}
    app.post("/mail", (req, res) => deliver());
    app.get("/version", (req, res) => {});
"""
WEB = """
    #- shop.js
    export function order() {
      return fetch("/orders", { method: "POST" });
    }
    export function onClick() {
      order();
      fetch("/mail", { method: "POST" });
    }
    export const ping = () => fetch("/health");
    export const anyVersion = () => fetch("/version");
    export const mailVersion = () => fetch("http://mail:8080/version");
    #- server.js
    const app = require("express")();
    function ownHealth() {}
    app.get("/health", ownHealth);
"""


def opened(folder, **repositories):
    with ExitStack() as stack:
        first = register(stack, folder, **repositories)
        for name in list(repositories)[1:]:
            with symscout.open(folder / name, home=folder / "home") as other:
                other.run(GetFileSymbols(path=next(iter(files_in(repositories[name])))))
        yield first


@pytest.fixture(scope="module")
def orders(tmp_path_factory):
    yield from opened(tmp_path_factory.mktemp("orders"), orders=ORDERS, web=WEB, mail=MAIL)


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    yield from opened(tmp_path_factory.mktemp("web"), web=WEB, orders=ORDERS, mail=MAIL)


def callers(repository, symbol):
    calls = repository.run(GetCallHierarchy(symbol=symbol, direction="callers")).calls
    return [(call.id, call.confidence) for call in calls]


def test_a_handler_has_callers_in_another_repository(orders):
    assert callers(orders, "POST /orders") == [("web@repo/shop.js::order", 0.6)]
    affected = orders.run(FindAffectedCode(symbol="insert")).affected
    assert [row.name for row in affected] == ["add_order", "order", "onClick"]
    assert (
        "web@repo/shop.js"
        in orders.run(AskCode(question="who calls POST /orders")).model_dump_json()
    )


def test_a_request_that_its_own_repository_serves_stays_there(orders):
    assert callers(orders, "health") == []


def test_a_host_chooses_among_repositories_with_the_same_route(orders):
    assert callers(orders, "version") == [("web@repo/shop.js::anyVersion", 0.5)]


def test_a_client_reaches_handlers_in_other_repositories(web):
    assert callers(web, "POST /orders") == [("shop.js::order", 0.6)]
    assert callers(web, "POST /mail") == [("shop.js::onClick", 0.6)]
    for target, hops in (("orders@repo/app.py::insert", 3), ("mail@repo/server.js::deliver", 1)):
        (chain,) = web.run(FindCallPath(source="onClick", target=target)).paths
        assert len(chain.hops) == hops


def test_an_end_of_a_path_may_be_a_bare_name_in_another_repository(web, orders):
    for repository in web, orders:
        (chain,) = repository.run(FindCallPath(source="onClick", target="insert")).paths
        assert [hop.callee.partition("::")[2] for hop in chain.hops] == [
            "order",
            "add_order",
            "insert",
        ]
