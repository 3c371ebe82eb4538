"""A small repository with calls, types and tests, which the graph's operations share."""

import pytest

from tests.support import ON_WINDOWS, Project, files_in

FILES = files_in("""
    #- store/base.py
    class Store(dict):
        def save(self, item):
            raise NotImplementedError

        def keep(self, item):
            if item is None:
                return
            elif item.is_new:
                self.save(item)
    #- store/disk.py
    from store.base import Store
    from store.codec import encode

    class Disk(Store):
        def save(self, item):
            return encode(item)

    class Cached(Disk):
        def __len__(self):
            return measure()

    class Memory(Store):
        def save(self, item): ...

    Default = Disk

    def measure(): ...
    #- store/codec.py
    def encode(item):
        return [encode(part) for part in item]

    def decode(text):
        from app.main import report
        report(text)
    #- app/main.py
    from store.base import Store
    from store.codec import decode, encode
    from store.disk import Memory

    def handle(store: Store, item):
        store.keep(item)

    def remember(memory: Memory, item):
        memory.save(item)

    def report(texts):
        return map(decode, texts)

    def guess(thing):
        thing.turn()

    class Left:
        def turn(self): ...

    class Right:
        def turn(self): ...
    #- app/a"b]#.py
    from store.codec import encode
    #- web/views.py
    from flask import Flask

    app = Flask(__name__)

    def render(): ...

    @app.get("/page")
    def page():
        return render()

    @app.get("/ping")
    def ping(): ...
    #- web/server.js
    const express = require("express");
    const app = express();
    function lookUp() {}
    app.get("/items", (req, res) => {
      res.send(lookUp());
    });
    app.get("/health", (req, res) => res.send("ok"));
    #- tests/conftest.py
    import pytest
    from store.codec import encode

    @pytest.fixture
    def blob():
        return encode([])
    #- tests/test_store.py
    from store.codec import decode, encode
    from store.disk import Cached

    def test_encode():
        assert encode([]) == []

    def test_blob(blob):
        assert not blob

    def test_length():
        assert not len(Cached())

    class Checks:
        def test_shared(self):
            decode("")

    class TestText(Checks):
        pass

    class TestPrepared:
        def setup_method(self):
            self.text = decode("")

        def test_text(self):
            assert self.text
    #- svc/go.mod
    module example.test/svc
    #- svc/shape/shape.go
    package shape

    type Shape interface{ Area() int }
    type Square struct{}

    func (Square) Area() int { return 1 }
    func Total(s Shape) int  { return s.Area() }
    #- svc/shape/shape_test.go
    package shape

    import "testing"

    func TestTotal(t *testing.T) { Total(nil) }
    #- svc/main.go
    package main

    import "example.test/svc/shape"

    func main() { shape.Total(nil) }
""")
# Windows allows no quote in a file's name.
ODD_FILE = "app/ab]#.py" if ON_WINDOWS else 'app/a"b]#.py'
FILES[ODD_FILE] = FILES.pop('app/a"b]#.py')


@pytest.fixture(scope="session")
def warehouse_files(tmp_path_factory):
    with Project(tmp_path_factory.mktemp("shared") / "warehouse") as project:
        yield project.write(FILES).commit()


@pytest.fixture
def warehouse(warehouse_files, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_HOME", str(warehouse_files.root.parent / "data"))
    monkeypatch.chdir(warehouse_files.root)
    return warehouse_files
