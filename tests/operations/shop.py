"""A small repository that the read-only tests share, so that it is indexed once."""

import pytest

from symscout import SymscoutError
from tests.support import Project, files_in

FILES = files_in('''
    #- billing/invoice.py
    """Invoices."""
    import functools

    TAX_RATE = 0.2


    class Invoice:
        """A bill for one customer."""

        def __init__(self, lines):
            self.lines = lines

        # The sum, before tax.
        @functools.cache
        def total(self):
            return sum(self.lines)


    def send_invoice(invoice, address):
        """Email an invoice to a customer."""
        return f"{address} owes {invoice.total()}"
    #- shipping/parcel.py
    class Parcel:
        def total(self):
            return self.weight


    def retry_delivery(parcel, attempts=3):
        """Try a failed delivery again, waiting longer each time."""
        for attempt in range(attempts):
            backoff(attempt)
    #- shipping/depot.go
    package shipping

    type Depot struct {
        Name string
    }

    // Restock fills the shelves.
    func (d *Depot) Restock() {}
    #- shop/Cart.java
    public class Cart {
        public Cart() {}
        public void add(int item) {}
        public void add(String item) {}
    }
    #- web/[id]/price.ts
    export function formatPrice(cents: number): string;
    export function formatPrice(cents: any) {
      return `${cents}`;
    }
    #- web/price.test.js
    test("rounds up, never down", () => {});
    #- tests/test_invoice.py
    def test_send_invoice():
        assert send_invoice(Invoice([1]), "a")
    #- vendor/mail.py
    def send_invoice_copy(): ...
    #- odd/a,b.py
    def comma(): ...
    #- NOTES.md
    Pass --json for machines. Say true.
    A path is C:\\shop, and a glob a.*b
    Größe 価格
''') | {
    "odd/escape.py": "def alarm():\n    return '\x1b[2J\x07\u202e'\n",
    "odd/crlf.py": b"def windows():\r\n    return 1\r\n",
    "odd/empty.py": "",
    "odd/numbers.txt": "".join(f"row {number}\n" for number in range(1, 501)),
    "odd/wide.txt": "a" * 1500 + " needle " + "z" * 400 + "\n",
    "logo.png": b"\x89PNG\r\n\x1a\n\0\0\0\0",
    ".env": "MAIL_PASSWORD=hunter2\n",
}


@pytest.fixture(scope="session")
def shop_files(tmp_path_factory):
    with Project(tmp_path_factory.mktemp("shared") / "shop") as project:
        yield project.write(FILES)


@pytest.fixture
def shop(shop_files, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_HOME", str(shop_files.root.parent / "data"))
    monkeypatch.chdir(shop_files.root)
    return shop_files


def failure(action, *arguments, **keywords):
    with pytest.raises(SymscoutError) as caught:
        action(*arguments, **keywords)
    return caught.value
