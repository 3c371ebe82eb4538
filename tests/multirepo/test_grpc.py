"""gRPC clients and servers, linked through the methods of `.proto` files."""

import shlex
from contextlib import ExitStack

import pytest

from symscout import (
    FindAffectedCode,
    FindCallPath,
    FindReferences,
    GetCallHierarchy,
    GetTypeGraph,
    RefreshIndex,
)
from tests.multirepo.libraries.test_registered import register
from tests.support import Project

SCHEMA = """
    #- protos/shop.proto
    syntax = "proto3";
    package shop.v1;
    service Cart {
      rpc AddItem(Item) returns (Item);
      rpc Empty(Item) returns (Item);
    }
    service Wishlist { rpc AddItem(Item) returns (Item); }
    message Item {}
"""
CODE = """
    #- py/client.py
    from shop_pb2_grpc import CartStub as Remote, WishlistStub
    class Till:
        def __init__(self, channel):
            self.cart, self.basket = None, []
            self._remote = Remote(channel)
        def add(self):
            self._remote.AddItem(None)
        def add_later(self):
            self._remote.AddItem.future(None)
    def wish(channel):
        WishlistStub(channel).AddItem(None)
    #- py/guess.py
    import shop_pb2_grpc
    def add(stub, reply):
        stub.AddItem(None)
        reply.AddItem()
    def run(channel):
        add(shop_pb2_grpc.CartStub(channel), None)
    def late():
        cart_stub.Empty(None)
    if __name__ == "__main__":
        cart_stub = shop_pb2_grpc.CartStub(None)
    #- py/server.py
    import shop_pb2_grpc
    class Base(shop_pb2_grpc.CartServicer): ...
    class Carts(Base):
        def AddItem(self, request, context): ...
    class Plain:
        def AddItem(self, request, context): ...
    class Unrelated:
        def AddItem(self): ...
    shop_pb2_grpc.add_CartServicer_to_server(Plain(), None)
    #- go/client.go
    package main
    import pb "example.org/gen/shop"
    type till struct{ cart pb.CartClient }
    func (t *till) add() { t.cart.AddItem(nil, nil) }
    func once() { pb.NewCartClient(nil).AddItem(nil, nil) }
    type server struct{ pb.UnimplementedCartServer }
    #- go/server.go
    package main
    func (s *server) AddItem(ctx any, item any) {}
    #- jvm/Till.java
    class Till {
      private final CartGrpc.CartBlockingStub stub;
      void add() { stub.withDeadlineAfter(1, null).addItem(null); }
      void once() { var made = CartGrpc.newFutureStub(null); made.addItem(null); }
      void serve() { start(new CartGrpc.CartImplBase() { public void addItem(Item item) {} }); }
      static class Carts extends CartGrpc.CartImplBase { public void addItem(Item item) {} }
    }
    #- jvm/Shop.kt
    class Shop(channel: Channel) {
      private val stub = CartGrpcKt.CartCoroutineStub(channel)
      suspend fun add() { stub.addItem(item) }
    }
    class Store : CartGrpcKt.CartCoroutineImplBase() {
      override suspend fun addItem(item: Item): Item { return item }
    }
    #- net/Till.cs
    class Till(Cart.CartClient client) {
      async Task Add() { await client.AddItemAsync(null); }
    }
    class Carts : Cart.CartBase { public override Task AddItem(Item item) { return null; } }
    #- wrapper/Own.cs
    namespace Own;
    class CartClient { public void AddItem() {} }
    class User { void Add(CartClient own) { own.AddItem(); } }
    #- node/dynamic.js
    const grpc = require("@grpc/grpc-js");
    const { Cart } = grpc.loadPackageDefinition(definition).shop.v1;
    const client = new Cart("localhost:1");
    function add() { client.addItem({}); }
    function put(call) {}
    function clear(otherClient) { otherClient.empty({}); }
    server.addService(proto.Cart.service, {
      empty: (call) => { for (let i = 0; i<2; i++) {} }, // it's inline
      addItem: traced(put),
    });
    #- node/static.ts
    import { CartClient, CartService } from "@shop/generated";
    const client = new CartClient("localhost:1");
    export function add() { client.addItem({}); }
    const handlers = { addItem(call) {} };
    server.addService(CartService, handlers);
    class Controller {
      @GrpcMethod("Cart", "AddItem")
      put() {}
    }
"""
CLIENTS = {
    "go/client.go::till.add",
    "go/client.go::once",
    "jvm/Shop.kt::Shop.add",
    "jvm/Till.java::Till.add",
    "jvm/Till.java::Till.once",
    "net/Till.cs::Till.Add",
    "node/dynamic.js::add",
    "node/static.ts::add",
    "py/client.py::Till.add",
    "py/client.py::Till.add_later",
    "py/guess.py::add",
}
RPC = "protos/shop.proto::Cart.AddItem"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    with Project(tmp_path_factory.mktemp("shop")) as project:
        yield project.write(SCHEMA).write(CODE).open(home=tmp_path_factory.mktemp("home"))


def calls(repo, symbol, direction="callers", **more):
    result = repo.run(GetCallHierarchy(symbol=symbol, direction=direction, **more))
    return {call.id: call.confidence for call in result.calls}


def test_the_callers_of_an_rpc_are_the_calls_on_its_stubs(shop):
    assert calls(shop, RPC) == dict.fromkeys(CLIENTS, 0.8) | {"py/guess.py::add": 0.5}
    assert calls(shop, "Cart.Empty") == {"py/guess.py::late": 0.8, "node/dynamic.js::clear": 0.5}
    assert set(calls(shop, "Wishlist.AddItem")) == {"py/client.py::wish"}


def test_its_servers_are_below_it(shop):
    assert {row.id for row in shop.run(GetTypeGraph(symbol=RPC)).relatives} == {
        "go/server.go::server.AddItem",
        "jvm/Shop.kt::Store.addItem",
        "jvm/Till.java::Till.Carts.addItem",
        "jvm/Till.java::Till.serve.addItem",
        "net/Till.cs::Carts.AddItem",
        "node/dynamic.js::put",
        "node/static.ts::handlers.addItem",
        "node/static.ts::Controller.put",
        "py/server.py::Carts.AddItem",
        "py/server.py::Plain.AddItem",
    }
    (rpc,) = shop.run(GetTypeGraph(symbol="go/server.go::server.AddItem")).relatives
    assert (rpc.id, rpc.direction) == (RPC, "up")


def test_references_list_both(shop):
    kinds = [row.kind for row in shop.run(FindReferences(symbol=RPC)).references]
    assert (kinds.count("request"), kinds.count("override")) == (len(CLIENTS), 10)


def test_a_server_s_method_is_called_by_the_clients(shop):
    assert set(calls(shop, "net/Till.cs::Carts.AddItem")) == CLIENTS
    assert calls(shop, "Unrelated.AddItem") == {}


def test_a_server_may_be_registered_through_a_local_variable(project):
    project.write(SCHEMA).write("""
        #- serve.py
        import shop_pb2_grpc as rpc
        class Lists:
            def AddItem(self, request, context): ...
        class Carts:
            def AddItem(self, request, context): ...
        def serve(server):
            service = Lists()
            rpc.add_WishlistServicer_to_server(service, server)
            service: object = Carts()
            rpc.add_CartServicer_to_server(service, server)
        def other():
            given = Lists()
        def serve_given(given, server):
            rpc.add_CartServicer_to_server(given, server)
        #- serve.go
        package main
        import pb "example.org/gen/shop"
        type carts struct{}
        func (c *carts) AddItem(ctx any, item any) {}
        func serve(server any) {
            service := &carts{}
            pb.RegisterCartServer(server, service)
        }
        #- serve.js
        function put(call, done) {}
        function serve(server, shop) {
          const handlers = {
            addItem: put,
          };
          server.addService(shop.Cart.service, handlers);
        }
    """)
    assert {row.id for row in project.run(GetTypeGraph(symbol=RPC)).relatives} == {
        "serve.go::carts.AddItem",
        "serve.js::put",
        "serve.py::Carts.AddItem",
    }


def test_generated_code_is_neither_client_nor_server(project):
    project.write(SCHEMA).write("""
        #- shop_pb2_grpc.py
        import grpc
        class CartStub:
            def __init__(self, channel):
                self.AddItem = channel.unary_unary("/shop.v1.Cart/AddItem")
        class CartServicer:
            def AddItem(self, request, context): ...
        #- app.py
        import shop_pb2_grpc as rpc
        def connect():
            return rpc.CartStub(None)
        def add():
            connect().AddItem(None)
        class Carts(rpc.CartServicer):
            def AddItem(self, request, context): ...
    """)
    found = project.run(FindReferences(symbol=RPC)).references
    assert [(row.path, row.line) for row in found] == [("app.py", 5), ("app.py", 7)]


def test_an_import_tells_two_versions_of_a_service_apart(project):
    for version in ("v1", "v2"):
        schema = f"package shop.{version};\nservice Cart {{ rpc Add(A) returns (A); }}\n"
        code = f"from shop.{version}.cart_pb2_grpc import CartStub\nCartStub(None).Add(None)\n"
        project.write({f"{version}/cart.proto": schema, f"use_{version}.py": code})
    project.write({"any.py": "from gen_grpc import CartStub\nCartStub(None).Add(None)\n"})
    assert calls(project, "v2/cart.proto::Cart.Add") == {"use_v2.py": 0.8, "any.py": 0.5}


def test_a_server_its_schema_and_its_clients_may_each_have_a_repository(tmp_path):
    server = """
        #- carts.py
        from shop_pb2_grpc import CartServicer
        def store(): ...
        class Carts(CartServicer):
            def AddItem(self, request, context):
                store()
    """
    web = """
        #- go.mod
        module example.org/web
        #- web.go
        package web
        import ( pb "example.org/gen"; "google.golang.org/grpc" )
        func add(c *grpc.ClientConn) { pb.NewCartClient(c).AddItem(nil, nil) }
        func Click() { add(nil) }
        #- web_test.go
        package web
        func TestClick(t any) { Click() }
    """
    with ExitStack() as stack:
        carts = register(stack, tmp_path, carts=server, web=web, schemas=SCHEMA)
        before = carts.run(GetCallHierarchy(symbol="Carts.AddItem", direction="callers"))
        assert before.calls == []
        for name in ("web", "schemas"):
            with ExitStack() as other:
                register(other, tmp_path, **{name: {}}).run(RefreshIndex())
        assert set(calls(carts, "Carts.AddItem", depth=2)) == {
            "web@repo/web.go::add",
            "web@repo/web.go::Click",
        }
        impact = carts.run(FindAffectedCode(symbol="store"))
        assert [(row.repo, row.name) for row in impact.affected] == [
            (None, "AddItem"),
            ("web", "add"),
            ("web", "Click"),
        ]
        web = shlex.quote(str(tmp_path / "web"))
        assert impact.commands == [f"(cd {web} && go test . -run '^(TestClick)$')"]
        (chain,) = carts.run(FindCallPath(source="web@repo/web.go::Click", target="store")).paths
        assert [hop.callee.partition("::")[2] for hop in chain.hops] == [
            "add",
            "Carts.AddItem",
            "store",
        ]


def test_another_repository_s_service_of_the_same_name_is_not_ours(tmp_path):
    def system(package):
        return f"""
            #- pb/{package}.proto
            package {package};
            service Cart {{ rpc Add(A) returns (A); }}
            #- app.py
            import gen_grpc as pb
            class Carts(pb.CartServicer):
                def Add(self): ...
            def add():
                pb.CartStub(None).Add(None)
        """

    with ExitStack() as stack:
        register(stack, tmp_path, theirs=system("mall")).run(RefreshIndex())
        ours = register(stack, tmp_path, ours=system("shop"), theirs={})
        assert calls(ours, "Carts.Add") == {"app.py::add": 0.7}
