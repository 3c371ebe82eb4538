"""A rename keeps working the names that a tool makes from a symbol's, or is refused."""

import pytest

from symscout import BatchRename, SymscoutError
from tests.support import Project

FILES = """
    #- Door.java
    import lombok.Data;
    @Data
    class Door {
      private boolean isOpen;
      private Boolean isWide;
      private int mass;
    }
    #- Gate.java
    import lombok.experimental.Accessors;
    @lombok.Getter @Accessors(prefix = "m")
    class Gate { private int mHeight; }
    #- Use.java
    class Use {
      void a(Door d) { d.isOpen(); d.setOpen(true); b(Door::isOpen); }
      void c(Door d) { d.getIsWide(); d.setIsWide(true); }
      void d(Door d) { d.getMass(); }
      void e(Bank b) { b.isFrozen(); b.getCash(); }
    }
    #- Bank.kt
    class Bank(var isFrozen: Boolean, var cash: Int)
    #- line_item.rb
    class LineItem; end
    #- bill.rb
    class Bill
      has_many :line_items
      def total(line_item) = line_items.size + line_item_ids.size + line_item.size
      def post = SendJob.perform_later
    end
    class SendJob
      def perform; end
    end
    #- models.py
    from django.db import models
    class Book(models.Model): ...
    def written(author): return author.book_set.all()
    #- tap.ios.ts
    export function press() {}
    #- tap.android.ts
    export function press() { return 1 }
"""


@pytest.fixture(scope="module")
def rename(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    with Project(folder / "project").write(FILES) as project:
        repo = project.open(home=folder / "home", embeddings_backend="none", workers=1)
        yield lambda symbol, name, **more: repo.run(
            BatchRename(symbol=symbol, new_name=name, dry_run=True, **more)
        )


@pytest.mark.parametrize(
    ("symbol", "name", "written"),
    [
        ("Door.isOpen", "ajar", "d.isAjar(); d.setAjar(true); b(Door::isAjar);"),
        ("Door.isWide", "broad", "d.getBroad(); d.setBroad(true);"),
        ("Door.mass", "isHeavy", "d.getIsHeavy();"),
        ("Bank.isFrozen", "cold", "b.getCold();"),
        ("Bank.cash", "isRich", "b.isRich();"),
        ("LineItem", "Entry", "(line_item) = entries.size + entry_ids.size + line_item.size"),
        ("Book", "Tome", "author.tome_set.all()"),
        ("tap.ios.ts::press", "push", "function push() { return 1 }"),
    ],
)
def test_a_generated_name_follows(rename, symbol, name, written):
    assert written in rename(symbol, name, include="all").diff


@pytest.mark.parametrize(
    ("symbol", "said"),
    [
        ("SendJob#perform", "bill.rb:4 calls it without writing its name"),
        ("Gate.mHeight", "after a part of its name"),
    ],
)
def test_a_use_that_cannot_follow_stops_the_rename(rename, symbol, said):
    with pytest.raises(SymscoutError) as caught:
        rename(symbol, "fresh")
    assert said in caught.value.candidates[0]
