"""Questions cross from a client to the handler that serves it."""

import pytest

from symscout import (
    FindAffectedCode,
    FindCallPath,
    FindReferences,
    FindTestsForSymbol,
    GetCallHierarchy,
    SymscoutError,
)

SHOP = """
    #- server/app.py
    from fastapi import FastAPI
    app = FastAPI()
    def insert(): ...
    @app.post("/orders")
    def add_order():
        insert()
    @app.get("/orders/{id}")
    def get_order(id): ...
    #- server/test_app.py
    def test_adding(client):
        client.post("/orders")
    #- mail/server.js
    const express = require("express");
    const app = express();
    function deliver() {}
    function start() {}
    app.post("/mail", (req, res) => {
      deliver();
    });
    start();
    #- web/shop.js
    export function order() {
      return fetch("/orders", { method: "POST" });
    }
    export function show(id) {
      return fetch(`/orders/${id}`);
    }
    export function onClick() {
      order();
      fetch("/mail", { method: "POST" });
    }
"""


@pytest.fixture
def shop(project):
    project.write(SHOP)
    return project


def calls(project, symbol, direction="callers"):
    return [c.name for c in project.run(GetCallHierarchy(symbol=symbol, direction=direction)).calls]


def chain(project, source, target):
    paths = project.run(FindCallPath(source=source, target=target)).paths
    return [hop.callee.partition("::")[2] for path in paths for hop in path.hops]


def test_a_route_is_named_by_its_pattern_or_by_an_address(shop):
    assert calls(shop, "POST /orders") == ["order", "test_adding"]
    assert calls(shop, "GET /orders/{id}") == calls(shop, "get /orders/17") == ["show"]
    assert calls(shop, "order", "callees") == ["add_order"]
    with pytest.raises(SymscoutError, match="No route here serves PUT /orders"):
        calls(shop, "PUT /orders")


def test_requests_are_references_of_their_own_kind(shop):
    found = shop.run(FindReferences(symbol="get_order")).references
    assert [(row.path, row.line, row.kind) for row in found] == [("web/shop.js", 5, "request")]
    assert not shop.run(FindReferences(symbol="get_order", kinds=["call"])).references


def test_paths_impact_and_tests_cross_the_boundary(shop):
    assert chain(shop, "onClick", "insert") == ["order", "add_order", "insert"]
    affected = shop.run(FindAffectedCode(symbol="insert")).affected
    assert {"order", "onClick"} <= {row.name for row in affected}
    assert [t.name for t in shop.run(FindTestsForSymbol(symbol="insert")).tests] == ["test_adding"]


def test_an_inline_handler_leads_only_to_what_its_own_lines_call(shop):
    assert calls(shop, "POST /mail") == ["onClick"]
    assert calls(shop, "POST /mail", "callees") == ["deliver"]
    assert chain(shop, "onClick", "deliver") == ["deliver"]
    assert chain(shop, "onClick", "start") == []
    assert "onClick" not in calls(shop, "deliver")
    assert "onClick" in {row.name for row in shop.run(FindAffectedCode(symbol="deliver")).affected}


def test_links_follow_a_change_to_the_route(shop):
    assert calls(shop, "get_order") == ["show"]
    file = shop.root / "server/app.py"
    file.write_text(file.read_text().replace("/orders/{id}", "/purchases/{id}"))
    assert calls(shop, "get_order") == []
