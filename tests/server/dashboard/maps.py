"""A small application with layers, a cycle and a history, for the tests of the map."""

from tests.support import Project

CAFE = """
    #- src/cafe/main.py
    from cafe.orders.basket import Basket
    from cafe.store.prices import price_of

    def serve():
        return Basket().total() + price_of("tea") + price_of("bun")
    #- src/cafe/orders/basket.py
    from cafe.store.prices import price_of

    class Basket:
        items = ["tea"]

        def total(self):
            return self.cost("tea") + self.cost("bun")

        def cost(self, item):
            return price_of(item) + price_of("cup")
    #- src/cafe/orders/receipt.py
    def receipt():
        return "thanks"
    #- src/cafe/store/prices.py
    def price_of(item):
        return len(item)
    #- src/cafe/store/audit.py
    from cafe.orders.receipt import receipt

    def audit():
        return receipt()
    #- tools/open.py
    from cafe.main import serve
    serve()
    #- tests/test_basket.py
    from cafe.orders.basket import Basket
    def test_total():
        assert Basket().total()
    #- vendor/big.py
    def big(): ...
    #- README.md
    # Cafe
"""


def cafe(folder):
    """Three commits touch basket.py, and the second also receipt.py."""
    project = Project(folder).write(CAFE).commit()
    basket = folder / "src/cafe/orders/basket.py"
    project.write({"src/cafe/orders/receipt.py": 'def receipt():\n    return "thank you"\n'})
    for old, new in (("cup", "mug"), ("mug", "pot")):
        basket.write_bytes(basket.read_bytes().replace(old.encode(), new.encode()))
        project.commit()
    return project


def registered(daemon, project):
    """Its id, once it is indexed."""
    return daemon.envelope("index", "--repo", project.root)["repo"]["id"]
