"""Edits reach into templates, and refuse where a template's meaning is not sure."""

import pytest

from symscout import BatchRename, SymscoutError
from symscout.languages.extraction.extract import extract
from symscout.languages.inspection.syntax import problems_in
from symscout.languages.registry import spec_for
from tests.indexer.resolution.checks import CASES, edge_rows, files_of
from tests.support import Project

KINDS = ("angular", "astro", "erb", "mybatis", "razor")
FILES = {case.stem: files_of(case) for case in CASES if case.stem in KINDS}
CART = 'import { Component } from "@angular/core";\n@Component({ templateUrl: "./a.html" })\n'


@pytest.fixture(scope="module")
def rename(tmp_path_factory):
    folder = tmp_path_factory.mktemp("templates")
    files = {path: text for each in FILES.values() for path, text in each.items()}
    del files["src/index.html"]
    with Project(folder / "project").write(files).commit() as project:
        repo = project.open(home=folder / "home", embeddings_backend="none", workers=1)
        yield lambda symbol, name, **more: repo.run(
            BatchRename(symbol=symbol, new_name=name, dry_run=True, **more)
        ).model_dump_json()


@pytest.mark.parametrize(
    ("symbol", "name", "written"),
    [
        (
            "Line.Price",
            "Cost",
            ["é @Money.Pretty(line.Cost)", "@(line.Cost > 1", "miss @line.Cost"],
        ),
        ("Basket.Empty", "Drop", [r"@onclick=\"Drop\"", ">Empty</button>", "void Drop()"]),
        ("Post.title", "head", ["slug(post.head)}`}><br>{post.head}"]),
        ("ItemComponent.pick", "take", [r"(click)=\"take()\""]),
        ("Item.label", "text", ["é {{ item.text }}", "{{ one?.text }}", "track each.text"]),
        ("Cart.emptyOut", "drop", ["trackBy: drop", "drop(); total = 0"]),
        ("CartMapper.find", "load", ["id='load'"]),
        ("Post.summary", "digest", ["@post.digest # why"]),
    ],
)
def test_a_rename_rewrites_expressions(rename, symbol, name, written):
    result = rename(symbol, name)
    assert [each for each in written if each not in result] == []


@pytest.mark.parametrize(
    "symbol", ["Shop/Shared/Badge.razor::Badge", "Shop/Pages/Basket.razor.cs::Basket", "CartMapper"]
)
def test_what_a_file_is_named_after_is_not_renamed(rename, symbol):
    with pytest.raises(SymscoutError, match=r"not renamed|not found in its definition"):
        rename(symbol, "Fresh")


def test_a_new_name_must_not_be_hidden_by_a_variable_of_the_template(rename):
    with pytest.raises(SymscoutError, match="cannot be called 'one'"):
        rename("Cart.emptyOut", "one")


def test_a_shorthand_in_a_template_keeps_its_key(project):
    page = '<p [a]="{title, b: title}" [c]="{ b: 1, title }"></p>'
    project.write({"a.ts": f"{CART}export class Cart {{ title = 1; }}\n", "a.html": page})
    project.run(BatchRename(symbol="Cart.title", new_name="head"))
    wanted = '<p [a]="{title: head, b: head}" [c]="{ b: 1, title: head }"></p>'
    assert (project.root / "a.html").read_text().strip() == wanted


def test_a_template_follows_its_component_to_another_file(tmp_path):
    project = Project(tmp_path / "project").write({"a.html": "<b>{{ go() }}</b>\n"})

    def rows(files):
        return edge_rows(project.write(files).root, home=tmp_path / "home")

    assert rows({"b.ts": "export class B { go() {} }\n"}) == ""
    assert rows({"b.ts": CART + "export class B { go() {} }\n"}) == "a.html:1 call b.ts::B.go 0.8\n"
    moved = {"b.ts": "export {}\n", "c.ts": CART + "export class C { go() {} }\n"}
    assert rows(moved) == "a.html:1 call c.ts::C.go 0.8\n"


@pytest.mark.parametrize(
    ("path", "text", "lines"),
    [
        ("a.razor", "<p>It's { @a</p>\n@code {\n  int a;\n}\n", []),
        ("a.razor", "<p>@a</p>\n@code {\n  int a = ;\n}\n", [3]),
        ("a.astro", "---\nconst a = (1;\n---\n<p>{a}</p>\n", [2]),
    ],
)
def test_the_ordinary_code_of_a_template_is_checked(path, text, lines):
    assert [problem.line for problem in problems_in(path, text)] == lines


@pytest.mark.parametrize("kind", KINDS)
def test_a_template_may_stop_anywhere(kind):
    for path, text in FILES[kind].items():
        spec = spec_for(path, text)
        for end in range(0, len(text), 7) if spec and spec.template else ():
            for each in extract(text[:end], spec, path=path).definitions:
                assert 1 <= each.start_line <= each.end_line <= text[:end].count("\n") + 1
