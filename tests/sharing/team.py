"""A repository with a store that it is published to, and clones that start from that store."""

import zlib
from contextlib import contextmanager
from itertools import count

from symscout.core.deadline import Deadline
from symscout.core.preferences import Preferences
from symscout.multirepo.publishing.prune import prune
from symscout.multirepo.publishing.publish import publish
from symscout.sharing.object_store import ObjectStore
from symscout.sharing.packs import Packs
from symscout.sharing.publications import publications
from symscout.storage.shared_use import SharedUse
from tests.indexer.dump import dump, open_workspace
from tests.support import Project

SHOP = """
    #- shop/__init__.py
    #- shop/cart.py
    from shop import tax
    from shop.prices import Price

    class Cart:
        "What a customer is about to buy."

        def total(self, price: Price):
            # TODO: discounts
            return price.cents() * tax.rate()
    #- shop/tax.py
    def rate():
        return 1.2
    #- shop/prices.py
    class Price:
        def cents(self):
            return 100
    #- shop/web.py
    from flask import Flask
    from shop.cart import Cart

    app = Flask(__name__)

    @app.get("/total")
    def show_total():
        return Cart().total(None)
    #- README.md
    # Shop
    It sells things.
"""
WORDS = ("cart", "rate", "price", "total")


class Team:
    def __init__(self, folder, store=None):
        self.folder, self._numbers = folder, count()
        self.store = store or folder / "store"
        self.origin = Project(folder / "shop")

    def settings(self, **settings):
        own = {"embeddings_backend": "static", "home": self.folder / "publisher"}
        return Preferences(own | settings).settings(None)

    def opened(self):
        return ObjectStore(str(self.store), self.settings(), Deadline(), writes=True)

    def publish(self, root=None, settings=None, **options):
        with self.opened() as store:
            return publish(
                root or self.origin.root, store, self.settings(**settings or {}), **options
            )

    def prune(self, keep=1, grace_seconds=0):
        with self.opened() as store:
            return prune(store, keep, grace_seconds)

    def publications(self):
        with self.opened() as store:
            return publications(store)

    @contextmanager
    def newest(self):
        """The packs and manifest of the newest commit, and a way to replace that manifest."""
        with self.opened() as store:
            last = publications(store)[-1]
            packs = Packs(store, last.history)
            yield packs, last.read(store), lambda new: store.write(last.name, new.encode())

    def clone(self, *options, name=None):
        root = self.folder / (name or f"clone{next(self._numbers)}")
        self.origin.git("clone", "-q", *options, self.origin.root.as_uri(), str(root))
        return Project(root)

    def workspace(self, root, **settings):
        own = {"shared_index": str(self.store), "embeddings_backend": "static"}
        return open_workspace(root, **own | settings)

    def first_index(self, root, **settings):
        """Index a clone, check that this equals a local build, and say how it went."""
        with self.workspace(root, **settings) as workspace:
            outcome = ask(workspace)
            built = dump(workspace, WORDS), ranks_in(workspace)
        settings = settings | {"home": self.folder / f"home{next(self._numbers)}"}
        with self.workspace(root, **settings | {"shared_index": ""}) as workspace:
            assert built == (dump(workspace, WORDS), ranks_in(workspace))
        return outcome

    def objects(self):
        return sorted(path for path in self.store.rglob("*") if path.is_file())

    def every_byte(self):
        """The names and contents of all objects, unpacked."""
        parts = []
        for path in self.objects():
            name, data = path.relative_to(self.store).as_posix(), path.read_bytes()
            data = zlib.decompress(data) if name.startswith("packs/") else data
            parts += [name.encode(), data, *_streams_in(data)]
        return b"\n".join(parts)


class Outcome:
    def __init__(self, context):
        self.parsed, self.warnings = context.changes.parsed, context.warnings
        self.use = SharedUse.read(context.services.store.folder)


def ask(workspace, scope=None):
    return workspace.answer(Outcome, Deadline(), scope)


def ranks_in(workspace):
    def read(context):
        catalog = context.index.catalog
        paths = [catalog.files[row].path for row in catalog.file_rows]
        return sorted(zip(paths, catalog.start_lines, catalog.centrality.round(4), strict=True))

    return workspace.answer(read, Deadline())


def head_of(project):
    return project.git("rev-parse", "HEAD").decode().strip()


def _streams_in(data):
    """Facts are compressed within their records."""
    start = -1
    while (start := data.find(b"\x78\x01", start + 1)) >= 0:
        try:
            yield zlib.decompressobj().decompress(data[start:])
        except zlib.error:
            continue
