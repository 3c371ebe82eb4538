"""An answer from the graph says what the graph lacks, and calls no guess complete."""

import json

import pytest

import symscout
from symscout import (
    AnalyzeChangeImpact,
    AskCode,
    DeleteSymbol,
    ExploreCrossRepoDependencies,
    FindAffectedCode,
    FindReferences,
    FindTestsForSymbol,
    GetCallHierarchy,
    GetSymbolContext,
    GetTypeGraph,
    GetUsageExamples,
)
from symscout.cli.main import main
from symscout.operations.framework.text import to_text
from tests.support import Project

SHOP = """
    #- shop/tax.py
    import json

    def levy(amount):
        return amount * 2

    def dump(rows):
        print(json.dumps(rows))

    def idle(): ...

    class Invoice:
        def __init__(self): ...
        def settle(self): ...
        def archive(self): ...

    class Refund:
        def settle(self): ...
        def archive(self): ...

    #- shop/till.py
    from shop.tax import levy

    def ring_up(amount):
        return levy(amount)

    def close(invoice):
        invoice.settle()

    def tidy(thing):
        thing.archive()

    #- shop/broken.py
    from shop.tax import levy

    def fine():
        # levy is known here
        return levy(1)

    def half(:
        levy(2) +

    #- tests/test_tax.py
    from shop.tax import Invoice, levy

    def test_levy():
        assert levy(1) and Invoice()

    #- templates/bill.html
    <p>The levy is due.</p>
    <p>{{ levy }}</p>
    #- templates/bill.text.erb
    <%= levy %>
    #- pyproject.toml
    description = "levy"
    scripts.tax = "shop.tax:levy"
    #- README.md
    Call `levy()`.
    #- tests/notes.md
    Call `levy()`.
"""
EXCLUDED = "matched by exclude_patterns"
UNREAD = "its references are not read"
SPELLING_LEVY = {
    "pyproject.toml": ([2], UNREAD),
    "shop/huge.py": ([1], "larger than 2,000 bytes (max_file_bytes)"),
    "templates/bill.html": ([2], UNREAD),
    "templates/bill.text.erb": ([1], UNREAD),
    "tests/test_tax.py": ([1, 4], EXCLUDED),
}


@pytest.fixture
def shop(project):
    project.write(SHOP).write({"shop/huge.py": ("levy(3)\n" + "pass\n" * 500).encode("utf-16")})
    return project.open(exclude_patterns=["tests/"], max_file_bytes=2000)


def listed(result):
    return {file.path: (file.lines, file.reason) for file in result.unanalysed.files}


def test_every_answer_about_users_lists_the_files_that_the_graph_lacks(shop):
    requests = FindReferences, GetCallHierarchy, FindAffectedCode, FindTestsForSymbol
    requests += GetSymbolContext, GetUsageExamples
    results = [shop.run(request(symbol="levy")) for request in requests]
    results += shop.run(DeleteSymbol(symbol="levy", dry_run=True)).affected
    results += [shop.run(AnalyzeChangeImpact(target="shop/tax.py:3-4"))]
    for result in results:
        found = listed(result)
        # Of a file with a syntax error, neither a comment nor a resolved call is listed.
        assert found.pop("shop/broken.py", ([8],))[0] == [8]
        assert found == SPELLING_LEVY
        assert f"tests/test_tax.py:1,4  ({EXCLUDED})" in to_text(result.lines())

    made = {"tests/test_tax.py": ([1, 4], EXCLUDED)}
    assert listed(shop.run(GetTypeGraph(symbol="Invoice"))) == made
    assert listed(shop.run(FindReferences(symbol="Invoice.__init__"))) == made
    assert listed(shop.run(FindReferences(symbol="Invoice", exclude_tests=True))) == {}
    assert listed(shop.run(GetCallHierarchy(symbol="levy", direction="callees"))) == {}
    deleted = to_text(shop.run(DeleteSymbol(symbol="Invoice", dry_run=True)).lines())
    assert "Invoice is gone: no resolved references" in deleted


@pytest.mark.parametrize(
    ("question", "missing"),
    [
        ("who calls levy", "any uses in pyproject.toml:2"),
        ("what breaks if I change Invoice", f"tests/test_tax.py:1,4 ({EXCLUDED})"),
        ("which tests cover Invoice", f"tests/test_tax.py:1,4 ({EXCLUDED})"),
        ("who calls Invoice.settle", "proof of what is guessed at shop/till.py:7"),
        ("what does close call", "proof of what is guessed at shop/till.py:7"),
        ("how does close reach Invoice.settle", "proof of what is guessed at shop/till.py:7"),
        ("what breaks if I change Invoice.archive", "proof of 1 possible user"),
        ("what does tidy call", "2 possible callees"),
    ],
)
def test_ask_is_not_complete_where_the_graph_is_not(shop, question, missing):
    coverage = shop.run(AskCode(question=question)).coverage
    assert coverage.status == "partial"
    assert missing in "; ".join(coverage.missing)


def test_impact_and_callees_show_what_was_not_resolved(shop):
    impact = shop.run(FindAffectedCode(symbol="Invoice.archive"))
    assert (impact.total, impact.possible) == (0, 1)
    assert "shop/till.py:10 tidy calls Invoice.archive" in to_text(impact.lines())

    libraries = shop.run(GetCallHierarchy(symbol="dump", direction="callees"))
    assert libraries.unresolved == ["print", "dumps"]
    assert "No calls." not in to_text(libraries.lines())
    assert "No calls." in to_text(shop.run(GetCallHierarchy(symbol="idle")).lines())
    assert shop.run(AskCode(question="what does ring_up call")).coverage.status == "complete"


def test_cross_deps_counts_the_repository_that_it_is_asked_from(
    tmp_path, project, monkeypatch, capsys
):
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "none")
    library = Project(tmp_path / "wire").write(
        {"pyproject.toml": '[project]\nname = "wire"\n', "wire/__init__.py": "def send(): ...\n"}
    )
    project.write({"requirements.txt": "wire\n", "app.py": "import wire\nwire.send()\n"})
    with symscout.open(project.root, repo_roots=[library.root]) as repo:
        found = repo.run(ExploreCrossRepoDependencies()).dependencies
    assert [(row.repo, row.depends_on) for row in found] == [("project", "wire")]

    def dependencies(folder):
        monkeypatch.chdir(folder)
        main(["cross-deps", "--json"])
        reply = json.loads(capsys.readouterr().out)
        return [row["repo"] for row in reply["result"]["dependencies"]]

    monkeypatch.chdir(project.root)
    assert main(["repos", "add", str(library.root)]) == 0
    capsys.readouterr()
    # The folder that holds both is no repository.
    assert dependencies(tmp_path) == []
    assert dependencies(project.root) == ["project"]


@pytest.mark.parametrize(("excluded", "magic"), [([], "%%bash\n"), (["*.ipynb"], "")])
def test_the_unread_code_of_a_notebook_is_listed(project, excluded, magic):
    cell = {"source": magic + "if ready:\n\t_wash()\n_rinse()"}
    source = "def _wash(): ...\ndef _rinse(): ...\n"
    project.write({"a.py": source, "n.ipynb": json.dumps({"cells": [cell]})})
    repo = project.open(exclude_patterns=excluded, embeddings_backend="none")
    for name in "_wash", "_rinse":
        assert listed(repo.run(FindReferences(symbol=name))).keys() == {"n.ipynb"}
    assert repo.run(symscout.FindDeadCode()).total == 0
