"""A small repository with calls, values and dead code, shared by the tests of the graph."""

import pytest

from tests.support import Project

FILES = '''
    #- app/store.py
    LIMIT = 10
    counter = 0


    class Key:
        pass


    class Row:
        key: Key


    class Store:
        def __init__(self, size):
            self.size = size

        def __str__(self):
            return "store"

        def fetch(self, row: Row, retries=0):
            """Get one row."""
            return clamp(self.size, high=retries)

        def close(self, force):
            print(force)


    def clamp(value, high=LIMIT):
        # value is only named here
        best = min(value, high)
        return best


    def bump():
        global counter
        counter += 1
    #- app/main.py
    from app import store
    from app.store import Store, bump, clamp as cap


    def main(pool, n, other):
        s = Store(n)
        pool.submit(s.fetch)
        low = cap(n)
        unrelated = cap(other)
        again = cap(other)
        shadow = lambda n: n + 1
        Store.close(s, low)
        bump()
        other.reset()
        return cap(
            3,
            high=4,
        )
    #- app/spare.py
    import json

    __all__ = ["listed"]


    def listed(): ...
    def forgotten(): ...
    def _in_template(): ...
    def _on_click(): ...
    def _helper(): ...
    def _ping(): _pong()
    def _pong(): _ping()


    def _recursive(n):
        return _recursive(_helper())


    @app.route("/")
    def _home(event):
        return getattr(event, "_on_" + event.name), _Encoder(), _Left(), _Right()


    class _Encoder(json.JSONEncoder):
        def iterencode(self, value): ...


    class _Left:
        def reset(self): ...


    class _Right:
        def reset(self): ...


    class _Orphan:
        def _make(self):
            return _Orphan()
    #- app/page.html
    <p>{{ _in_template() }}</p>
    #- web/price.ts
    export const price = (cents: number) => round({ digits: 2 }, cents);
    const stale = () => 1;
    function round({ digits }: { digits: number }, amount: number) {
      let total = 0;
      total = amount * digits;
      return total;
    }
    #- tests/test_store.py
    def test_nothing(): ...
'''


@pytest.fixture(scope="session")
def depot_files(tmp_path_factory):
    with Project(tmp_path_factory.mktemp("shared") / "depot") as project:
        yield project.write(FILES)


@pytest.fixture
def depot(depot_files, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_HOME", str(depot_files.root.parent / "data"))
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "none")
    return depot_files
