"""`«name»` marks what a rename must change, and `«old→new»` a change of more than the word."""

import re
from pathlib import Path

import pytest

from symscout.core.errors import ErrorCode, SymscoutError
from symscout.editing.renaming.naming import NAMING, NOT_RENAMED
from symscout.languages.registry import SEMANTICS, TEMPLATE_HOSTS, spec_for
from symscout.operations.edit.rename import BatchRename
from symscout.operations.graph.references import FindReferences
from tests.support import Project, files_in

MARKED = files_in((Path(__file__).parent / "renames.txt").read_text(encoding="utf-8"))
MARK = re.compile(r"«(.*?)(?:→(.*?))?»")

DOUBTS = """
    #- app.py
    import json
    from typing import Protocol
    import click

    class Store:
        def persist(self): ...
        def __len__(self): ...
        def __init__(self): ...

    class Encoder(json.JSONEncoder):
        def default_for(self): ...

    class Walker:
        def walk(self, node):
            return getattr(self, f"visit_{node}")
        def visit_leaf(self): ...

    class Closing(Protocol):
        def shut(self): ...

    class Gate:
        def shut(self): ...

    def pass_through(gate: Gate):
        gate.shut()

    @click.command()
    def serve(): ...

    def run(store: Store, thing, other):
        store.persist()  # persist it
        thing.persist(other.persist)
        return getattr(store, "persist"), "app.Store.persist", "we persist"

    def helper(): ...
    def launch(): ...
    def packed(): ...
    def torn(): ...
    #- user.py
    from app import helper
    from os import getcwd

    def work(amount):
        return helper(), len(amount)

    def rest(idle): ...
    #- starred.py
    from app import *
    helper()
    #- platform_.py
    try:
        from fast import speedy
    except ImportError:
        def speedy(): ...
    #- broken.py
    from app import torn
    def f(:
    #- conftest.py
    import pytest

    @pytest.fixture
    def ledger(): ...
    #- test_app.py
    def test_one(ledger: dict):
        assert ledger
    #- pyproject.toml
    [project.scripts]
    go = "app:launch"
    #- README.md
    Call `Store.persist`.
    #- go.mod
    module example.test/m
    #- lib/lib.go
    package lib

    import "net/http"

    type Tap struct{ Rate int }

    var _ http.Pusher = &Tap{}
    var taps = []Tap{{Rate: 1}}

    func (t *Tap) Shove() {}
    func Pour()           {}
    #- lib/more.go
    package lib

    func spill() { Pour() }
    #- main.go
    package main

    import "example.test/m/lib"

    func main() { lib.Pour() }
    #- web.js
    export class Menu { unfold() {} }
    export function open(menu) { const { unfold } = menu; return unfold }
    export function bundled() {}
    #- tap.rb
    def drip; end
    def leak = { drip: }
    #- till.php
    <?php
    class Till {
        function __construct(private int $cash) { echo $cash; }
        function count() { return $this->cash; }
    }
    #- web.min.js
    bundled()
"""


def unmarked(text, word=None):
    """The text before any rename, or after that of one word."""

    def choose(mark):
        is_renamed = word and re.search(rf"\b{re.escape(word)}(?!\w)", mark[1])
        return (mark[2] or renamed(word)) if is_renamed else mark[1]

    return MARK.sub(choose, text)


FILES = {path: unmarked(text) for path, text in MARKED.items()} | files_in(DOUBTS)


def renamed(word):
    return re.sub(r"\w+", r"\g<0>2", word)


class Sandbox(Project):
    """Shared by the tests, which change nothing in it."""

    def rename(self, symbol, new_name, **more):
        """The result of a dry run, and the files as its diff would leave them."""
        result = self.run(BatchRename(symbol=symbol, new_name=new_name, dry_run=True, **more))
        changes = {}
        for path, hunks in re.findall(r"(?ms)^--- a/(.+?)\n(.*?)(?=^--- |^diff |\Z)", result.diff):
            lines = FILES[path].split("\n")
            for start, hunk in re.findall(r"(?ms)^@@ -(\d+).*?\n(.*?)(?=^@@|\Z)", hunks):
                kept = [line[1:] for line in hunk.splitlines() if line[0] != "-"]
                lines[int(start) - 1 : int(start) - 1 + len(kept)] = kept
            changes[path] = "\n".join(lines)
        return result, changes

    def refusal(self, symbol, new_name="fresh", **more):
        with pytest.raises(SymscoutError) as caught:
            self.run(BatchRename(symbol=symbol, new_name=new_name, **more))
        assert {path: (self.root / path).read_text("utf-8") for path in FILES} == FILES
        return caught.value


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    folder = tmp_path_factory.mktemp("renames")
    with Sandbox(folder / "project").write(FILES) as project:
        # Each worker would compile every language's query.
        project.repo = project.open(home=folder / "home", embeddings_backend="none", workers=1)
        yield project


def test_a_rename_is_written_and_indexed(project):
    project.write({"a.py": b"def old(): ...\r\n", "b.py": 'from a import old\n"é" and old()\n'})
    project.repo = project.open(embeddings_backend="none")
    with pytest.raises(SymscoutError, match="changed"):
        project.run(BatchRename(symbol="old", new_name="new", etag="0" * 12))
    result = project.run(BatchRename(symbol="old", new_name="new"))
    assert (result.applied, result.sites, result.definitions) == (True, 3, ["a.py::old"])
    assert (project.root / "a.py").read_bytes() == b"def new(): ...\r\n"
    assert project.run(FindReferences(symbol="new")).references[1].text == '"é" and new()'


@pytest.mark.parametrize(
    "symbol",
    [
        *("py/shapes.py::area", "Shape", "py/shapes.py::Shape.girth", "Box.depth"),
        *("js/lib.ts::tally", "Pipe.drain", "legacy"),
        *("Disk.Keep", "Disk.Room", "Walk.stride", "Spot", "Spot.east"),
        *("Cart", "java/shop/Cart.java:5", "Song.hum", "Tune.pitch", "Wave.crest"),
        *("cs/Bulbs.cs::Bulb.Lumens", "cs/Bulbs.cs::Bulb"),
        *("Lamp", "Lamp.Watts", "c/io.c::emit", "cpp/gear.hpp::Gear", "Gear.spin"),
        *(
            "Door.hinge",
            "Door.ajar?",
            "Bell.ring",
            "php/Bell.php:3",
            "Kite.soar",
            "dart/boat.dart:1",
        ),
        *("php/Courier.php:4", "Courier.deliver", "php/Courier.php::stamp"),
        *("Oven.bake", "wax", "Reef.dive", "greet", "ebb", "objc/Float.m:2"),
    ],
)
def test_exactly_the_marked_words_change(sandbox, symbol):
    path, _, line = symbol.partition(":")
    is_place = line.isdigit()
    word = (
        MARK.search(MARKED[path].split("\n")[int(line) - 1])[1]
        if is_place
        else re.split(r"[.:]", symbol)[-1]
    )
    expected = {path: unmarked(text, word) for path, text in MARKED.items()}
    _, changes = sandbox.rename(symbol, renamed(word))
    assert changes == {p: text for p, text in expected.items() if text != FILES[p]}


def test_every_language_with_references_has_naming_rules_and_a_case():
    assert NAMING.keys() ^ NOT_RENAMED.keys() == SEMANTICS.keys()
    # `tests/editing/test_templates.py` has those of templates.
    marked = {spec_for(path).name for path in MARKED if spec_for(path)}
    assert marked >= NAMING.keys() - TEMPLATE_HOSTS.keys()


def test_warns_of_an_exported_name(sandbox):
    result, _ = sandbox.rename("Cart", "Basket")
    assert "+public class Basket {" in result.diff
    assert result.warnings[-1] == "Cart is exported: other projects may use the old name."


@pytest.mark.parametrize("dry_run", [False, True])
def test_uncertain_sites_are_listed_as_they_must_be_chosen(sandbox, dry_run):
    error = sandbox.refusal("Store.persist", dry_run=dry_run)
    assert error.code is ErrorCode.UNSAFE_EDIT
    assert error.message == "Store.persist was not renamed: 4 sites are uncertain."
    assert (
        error.candidates[0] == "app.py:32:11 (matched by name alone) thing.persist(other.persist)"
    )
    assert [row.split()[0] for row in error.candidates[1:]] == [
        "app.py:32:25",
        "app.py:33:28",
        "app.py:33:50",
    ]


def test_the_narrowest_choice_counts_and_mentions_never_change(sandbox):
    choices = {"include": "all,app.py:32:11", "exclude": ["app.py:32"]}
    result, changes = sandbox.rename("Store.persist", "keep", **choices)
    assert changes.keys() == {"app.py"}
    assert changes["app.py"].split("\n")[30:33] == [
        "    store.keep()  # persist it",
        "    thing.keep(other.persist)",
        '    return getattr(store, "keep"), "app.Store.keep", "we persist"',
    ]
    assert [(row.path, row.line) for row in result.excluded] == [("app.py", 32)]
    assert [(row.path, row.line, row.reason) for row in result.mentions] == [
        ("README.md", 1, "document"),
        ("app.py", 31, "comment"),
        ("app.py", 33, "string"),
    ]


@pytest.mark.parametrize(
    ("symbol", "row"),
    [
        ("default_for", "app.py:11 (it may override a member of json.JSONEncoder"),
        ("visit_leaf", "app.py:16 (its name could be built from 'visit_' at app.py:15"),
        ("Closing.shut", "app.py:22 (one may stand for the other"),
        ("serve", "app.py:28 (its decorator command may use its name"),
        ("launch", "pyproject.toml:2 (a path in another kind of file"),
        ("torn", "broken.py:1 (the file has a syntax error"),
        ("speedy", "platform_.py:2 (the file binds the same name"),
        ("ledger", "conftest.py:4 (pytest passes it"),
        ("test_one", "test_app.py:1 (a test runner finds it"),
        ("Tap.Shove", "lib/lib.go:10 (its type is declared to satisfy http.Pusher"),
        ("Tap.Rate", "lib/lib.go:8 (a key or label"),
        ("Menu.unfold", "web.js:2 (destructured"),
        ("bundled", "web.min.js (it may hold the name, but is not indexed: minified"),
    ],
)
def test_what_the_repository_cannot_show_is_uncertain(sandbox, symbol, row):
    assert sandbox.refusal(symbol, "Fresh").candidates[0].startswith(row)


@pytest.mark.parametrize(
    ("symbol", "path", "text"),
    [
        ("Closing.shut", "app.py", "    gate.fresh()\n"),
        ("ledger", "test_app.py", "def test_one(fresh: dict):\n    assert fresh\n"),
        ("drip", "tap.rb", "{ drip: fresh }"),
        ("Till.cash", "till.php", "(private int $fresh) { echo $fresh; }"),
        ("Menu.unfold", "web.js", "const { fresh: unfold } = menu; return unfold"),
    ],
)
def test_an_included_site_brings_what_depends_on_it(sandbox, symbol, path, text):
    assert text in sandbox.rename(symbol, "fresh", include="all")[1][path]


def test_a_definition_cannot_be_excluded_nor_a_skipped_file_included(sandbox):
    assert "must be included" in sandbox.refusal("serve", exclude="all").candidates[0]
    assert "must be excluded" in sandbox.refusal("bundled", include="all").candidates[0]
    assert sandbox.rename("bundled", "fresh", exclude="web.min.js")[1].keys() == {"web.js"}


@pytest.mark.parametrize(
    ("symbol", "new_name", "row"),
    [
        ("helper", "launch", "app.py:36 defines launch"),
        ("helper", "getcwd", "user.py:2 binds getcwd"),
        ("helper", "work", "user.py:4 defines work"),
        ("helper", "amount", "user.py:5 would mean the local amount of line 4"),
        ("helper", "len", "user.py:5 uses len for something else"),
        ("helper", "_helper", "starred.py:2 has it through a wildcard import"),
        ("Walker.walk", "visit_leaf", "app.py:16 defines Walker.visit_leaf"),
        ("Pour", "spill", "lib/more.go:3 defines spill"),
        ("Pour", "pour", "main.go:5 uses it from outside"),
    ],
)
def test_the_new_name_must_be_free(sandbox, symbol, new_name, row):
    error = sandbox.refusal(symbol, new_name, include="all")
    assert error.code is ErrorCode.UNSAFE_EDIT
    assert error.candidates[0].startswith(row)


def test_a_local_elsewhere_is_no_clash(sandbox):
    assert sandbox.rename("helper", "idle")[1].keys() == {"app.py", "starred.py", "user.py"}


@pytest.mark.parametrize(
    ("symbol", "new_name", "more", "cause"),
    [
        ("helper", "class", {}, "is a keyword in python"),
        ("helper", "app.other", {}, "is not a name in python"),
        ("helper", "helper", {}, "has that name already"),
        ("Walker.walk", "__call__", {}, "a meaning of its own"),
        ("Store.__len__", "size", {}, "gives the name '__len__' its meaning"),
        ("Store.__init__", "start", {}, "Rename its type instead"),
        ("pyproject.toml:2", "run", {}, "with `edit_within_symbol`"),
        ("helper", "aid", {"include": "user.py:9"}, "names no uncertain site"),
        ("helper", "aid", {"include": "all", "exclude": "all"}, "both included and excluded"),
    ],
)
def test_a_bad_request_names_its_cause(sandbox, symbol, new_name, more, cause):
    assert cause in str(sandbox.refusal(symbol, new_name, **more))


@pytest.mark.parametrize(
    ("path", "text", "why"),
    [
        ("a.sql", "CREATE TABLE keel (id int);", "migration"),
        ("a.tf", 'resource "a_b" "keel" {}', "state"),
        ("a.proto", "message keel {}", "generated code"),
        ("a.m", "@implementation A\n- (void)keel {}\n@end\n", "selectors"),
    ],
)
def test_a_name_that_is_used_outside_the_code_is_not_renamed(project, path, text, why):
    with pytest.raises(SymscoutError, match=why):
        project.write({path: text}).run(BatchRename(symbol="keel", new_name="hull"))
