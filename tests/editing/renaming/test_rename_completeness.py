"""A rename leaves no use of the old name behind, in any spelling or kind of file."""

import subprocess
from pathlib import Path

import pytest

from symscout import BatchRename, FindReferences, SymscoutError
from symscout.core.errors import ErrorCode
from symscout.editing.line_matching import match_lines
from tests.support import Project, files_in

FILES = files_in((Path(__file__).parent / "incomplete_renames.txt").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def rename(tmp_path_factory):
    folder = tmp_path_factory.mktemp("incomplete")
    with Project(folder / "project").write(FILES).commit() as project:
        repo = project.open(
            home=folder / "home",
            embeddings_backend="none",
            workers=1,
            exclude_patterns=["private/"],
        )
        yield lambda symbol, name="Fresh", **more: repo.run(
            BatchRename(symbol=symbol, new_name=name, dry_run=True, **more)
        )


def refusal(rename, *arguments, **more):
    with pytest.raises(SymscoutError) as caught:
        rename(*arguments, **more)
    assert caught.value.code is ErrorCode.UNSAFE_EDIT
    return caught.value


@pytest.mark.parametrize(
    ("symbol", "place", "written"),
    [
        ("Parcel.weight", "lombok/Courier.java:3", "parcel.getFresh() + parcel.getGirth()"),
        ("Account.balance", "jvm/Order.java:9", "account.setFresh(0)"),
        ("Account.isFrozen", "jvm/Order.java:9", "account.setFresh(true)"),
        ("Person.surname", "jvm/Person.java:6", "findByFreshAndAge("),
        ("Order.encore", "jvm/use.clj:1", "(.Fresh order)"),
        ("Launcher", "jvm/build.sh:1", "javac Fresh.java"),
        ("shout", "jvm/Greeter.scala:3", "name.Fresh +"),
        ("Joining.Listed", "cs/Label.cs:3", "tags.Fresh()"),
        ("Form.Caption", "cs/Main.xaml:1", "{Binding Fresh}"),
        ("Form.Sum", "cs/Old.vb:1", "form.Fresh()"),
        ("drop_blanks", "py/explore.ipynb:4", "!echo {Fresh([])}"),
        ("slugify", "py/page.html:2", "| Fresh }}"),
        ("on_ready", "py/conf.yaml:2", "ready: Fresh"),
        ("build_all", "py/run.sh:1", "import Fresh"),
        ("doubled", "py/cleaning.py:9", ">>> Fresh(2)"),
        ("Conf.retries", "py/conf.py:6", "make(Fresh=3)"),
        ("Coupon.percent", "php/Shop/Coupon.php:4", "new Coupon(Fresh: 10)"),
        ("Coupon.redeem", "php/Shop/promo.php:3", "->Fresh()"),
        ("LineItem", "rb/app/models/billing/bill.rb:3", "has_many :freshes"),
        ("TodoItem", "js/App.vue:1", "<Fresh></Fresh>"),
        ("stray", "js/App.vue:4", "import { Fresh } from '@/barrel'"),
        ("Hero.alias", "js/hero.html:1", '[title]="Fresh"'),
        ("Villain.nemesis", "js/parts.ts:6", "{{ Fresh }}"),
        ("Chip", "js/guide.mdx:1", "<Fresh />"),
        ("Page.Heading", "go/page.go:3", "{{.Fresh}}"),
        ("Paint", "go/page_test.go:2", "func ExampleFresh()"),
        ("tripled", "rs/src/lib.rs:2", "/// rs::Fresh(1);"),
        ("greetAll", "jvm/Hall.java:2", "AccountKt.Fresh()"),
        ("offered", "js/client.js:1", "import { Fresh } from '@shop/parts'"),
        ("everywhere", "js/client.js:2", "window.Fresh()"),
        ("Quota.MOST", "php/limits.php:3", "const Fresh = 2"),
        ("Owl.hoot", "cpp/owl.cpp:2", "owl->Fresh()"),
        ("tutored", "py/guide.rst:1", ">>> Fresh()"),
        ("described", "py/guide.rst:2", "guide.Fresh"),
        ("blend", "c/load.py:2", ").Fresh()"),
        ("sweep", "sh/tasks.sh:3", "trap 'Fresh; exit'"),
        ("launch", "sh/Makefile:2", "; Fresh"),
        ("Tone.LOUD", "jvm/app.properties:1", "tone=Fresh"),
        ("dispatched", "js/mailer.test.js:1", "{ Fresh: vi.fn() }"),
    ],
)
def test_a_use_that_the_graph_lacks_stops_the_rename_until_it_is_included(
    rename, symbol, place, written
):
    assert [row.split()[0] for row in refusal(rename, symbol).candidates] == [place]
    assert written in rename(symbol, include="all").diff


@pytest.mark.parametrize(
    ("symbol", "name", "said"),
    [
        ("Sized.getLength", "getSpan", "Lombok may implement it for Parcel.length"),
        ("Order.getTotal", "getSum", "jvm/Account.kt:3 (it may be used as this property"),
        ("Order.rebate", "cut", "jvm/Account.kt:3 (Kotlin may read it as a property"),
        ("Sign.polarity", "side", "rs/src/sign.rs:7"),
        ("Order.crunch", "munch", "native code is linked to it"),
        ("Plug", "Socket", "jvm/META-INF/services/jvm.Plug (the file is found by"),
        ("Form.userName", "login", "cs/Label.cs:3 (an attribute may make this"),
        ("Tap.Target", "Aim", "it implements a trait from outside"),
        ("cmd_start", "cmd_go", "a macro could build its name"),
        ("Safe.__combo", "__code", "py/cleaning.py:13 (Python makes"),
        ("shuffled", "mixed", "private/test_cleaning.py (it may hold the name"),
        ("fancy_date", "nice_date", "rb/app/views/show.html.haml:1"),
        ("Memo.gist", "core", "rb/memo.rb:3 (it may be the attribute's variable"),
        ("Lobby", "Foyer", "jvm/AndroidManifest.xml:1"),
        ("View.pill", "chip", "ex/view.ex:4"),
        ("View.money", "cash", "ex/view.ex:5"),
        ("Billing.Bill", "Invoice", "a framework may name a table"),
        ("Billing", "Charging", "folders are not moved"),
        ("inner", "outer", "folders are not moved"),
    ],
)
def test_a_refusal_says_what_relies_on_the_name(rename, symbol, name, said):
    error = refusal(rename, symbol, name)
    assert said in "\n".join([error.message, *error.candidates])


def test_an_associated_type_is_renamed_with_its_implementations_and_uses(rename):
    assert rename("Source.Yield").sites == 2
    assert "what: T::Fresh" in rename("Sink.Intake", include="all").diff


def test_a_shorthand_field_in_a_macro_keeps_its_value(rename):
    assert "Sign { polarity: 0, size: magnitude }" in rename("Sign.magnitude", "size").diff


def test_a_derived_name_needs_a_new_name_of_its_form(rename):
    assert "= order.sum + " in rename("Order.getTotal", "getSum", include="all").diff
    assert "has no such form" in refusal(rename, "Order.getTotal", "sum", include="all").message


@pytest.mark.parametrize(
    ("symbol", "paths"),
    [
        ("Parcel.girth", ["lombok/Parcel.java"]),
        ("Order.getVersion", ["jvm/Order.java"]),
        ("AuditAttribute", ["cs/Joining.cs", "cs/Label.cs"]),
        ("py/cleaning.py::plain_one", ["py/cleaning.py"]),
        ("mutter", ["jvm/Greeter.scala", "jvm/Syntax.scala"]),
        ("Shelf.dust", ["jvm/Hall.java"]),
        ("JsonReader.bufferOffset", ["jvm/Hall.java"]),
        ("Badge", ["js/parts.ts"]),
        ("halved", ["rs/src/lib.rs"]),
        ("Dip", ["go/brush/brush.go"]),
        ("titled", ["js/mailer.js"]),
    ],
)
def test_a_spelling_that_means_something_else_is_no_obstacle(rename, symbol, paths):
    assert [file.path for file in rename(symbol).files] == paths


def test_words_beside_a_secret_are_changed_in_their_own_columns(project):
    token = "ghp_" + "Zx81Kq0LmN4vB7cD2eF5gH9jP3rS6tU0wY1a"
    source = f'def old(): ...\nboth = old(), "{token}", old(), "{token}", old()\n'
    repo = project.write({"a.py": source}).open(embeddings_backend="none")
    repo.run(BatchRename(symbol="old", new_name="newer"))
    assert (project.root / "a.py").read_text() == source.replace("old", "newer")


@pytest.mark.parametrize(
    ("symbol", "path", "moved_to"),
    [
        ("Coupon", "php/Shop/Coupon.php", "php/Shop/FreshOne.php"),
        ("LineItem", "rb/app/models/line_item.rb", "rb/app/models/fresh_one.rb"),
        ("Reef::Dive", "pl/Reef/Dive.pm", "pl/Reef/FreshOne.pm"),
    ],
)
def test_a_file_that_is_loaded_by_its_name_moves(rename, symbol, path, moved_to):
    files = rename(symbol, "FreshOne", include="all").files
    assert {file.path: file.moved_to for file in files if file.moved_to} == {path: moved_to}


def test_a_java_file_moves_with_its_type_as_the_dry_run_shows(project):
    project.write("""
        #- shop/Cart.java
        package shop;
        public class Cart {}
        #- shop/Till.java
        package shop;
        class Till { Cart cart; }
    """).commit()
    repo, request = project.open(embeddings_backend="none"), {"symbol": "Cart", "new_name": "Bag"}
    preview = repo.run(BatchRename(**request, dry_run=True))
    assert "Would move shop/Cart.java to shop/Bag.java" in preview.lines()

    repo.run(BatchRename(**request))
    assert sorted(file.name for file in project.root.glob("shop/*")) == ["Bag.java", "Till.java"]
    assert [row.path for row in repo.run(FindReferences(symbol="Bag")).references] == [
        "shop/Till.java"
    ]
    undo = ["git", "apply", "--reverse"]
    subprocess.run(undo, input=preview.diff.encode(), cwd=project.root, check=True)
    assert project.git("status", "--porcelain") == b""


def test_scattered_changes_are_matched_without_a_search():
    old = [line for n in range(20_000) for line in (f"old({n % 300})\n", f"keep({n % 300})\n")]
    new = [line.replace("old", "new") for line in old]
    assert sum(block.size for block in match_lines(old, new).get_matching_blocks()) == 20_000
    assert match_lines(["a", "b", "c"], ["b", "c", "d"]).get_matching_blocks()[0] == (1, 0, 2)


def test_a_getter_that_lombok_makes_is_not_renamed_alone(rename):
    assert "is generated" in str(refusal(rename, "Parcel.getWeight"))
