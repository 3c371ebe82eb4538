"""One small repository with a past, shared by the tests that only read it."""

import pytest

from tests.support import Project

TAX = '''\
RATE = 0.2


def tax(amount):
    """What is owed on an amount."""
    rounded = round(amount, 2)
    return rounded * RATE


class Ledger:
    def add(self, amount):
        self.total += tax(amount)

    def clear(self):
        self.total = 0
'''
FIRST = {
    "shop/levy.py": TAX,
    "shop/cart.py": "from shop.tax import tax\n\ndef total(amount):\n    return tax(amount)\n",
    "tests/test_cart.py": "from shop.cart import total\n\ndef test_total():\n    total(1)\n",
    "rates.txt": "20\n",
}


@pytest.fixture(scope="module")
def past(tmp_path_factory):
    """`levy.py` becomes `tax.py`, and then another author edits `tax` along with `rates.txt`."""
    folder = tmp_path_factory.mktemp("past")
    with Project(folder / "project") as project:
        project.write(FIRST).commit().git("tag", "v1")
        project.git("mv", "shop/levy.py", "shop/tax.py")
        project.commit().write({"shop/tax.py": TAX.replace("2)", "3)"), "rates.txt": "21\n"})
        project.git("commit", "-qam", "Round finer", "--author", "second <second@example.invalid>")
        project.repo = project.open(home=folder / "data", embeddings_backend="none")
        yield project
