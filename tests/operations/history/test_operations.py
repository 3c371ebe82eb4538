"""The history operations, on real commits."""

import hashlib

import pytest

from symscout import (
    AnalyzeChangeImpact,
    DiffSymbols,
    GetBlame,
    GetChurn,
    PredictImpact,
    SymscoutError,
    WhatChanged,
)
from tests.history.past import FIRST, TAX
from tests.support import Project


def files(project, **arguments):
    found = project.run(WhatChanged(**arguments)).files
    return [(f.status, f.path, f.old_path, f.lines_added, f.lines_removed) for f in found]


def symbols(project, **arguments):
    return [(s.change, s.id, s.old_id) for s in project.run(DiffSymbols(**arguments)).symbols]


@pytest.mark.parametrize("since", ["v1", "v1..HEAD", "v1...main", "v1..."])
def test_changed_files_follow_a_rename(past, since):
    assert files(past, since=since) == [
        ("modified", "rates.txt", None, 1, 1),
        ("renamed", "shop/tax.py", "shop/levy.py", 1, 1),
    ]


def test_times_single_commits_and_filters(past):
    assert files(past) == files(past, since="2999-01-01") == []
    assert {status for status, *_ in files(past, since="2 weeks ago")} == {"added"}
    assert len(files(past, since="v1^!")) == len(FIRST)
    assert files(past, since="HEAD~1^!") == [("renamed", "shop/tax.py", "shop/levy.py", 0, 0)]
    assert [path for _, path, *_ in files(past, since="v1", code_only=True)] == ["shop/tax.py"]


@pytest.mark.parametrize(
    ("ref", "code", "words"),
    [
        ("--output=x", "invalid_argument", "starts with '-'"),
        ("v1..-p", "invalid_argument", "starts with '-'"),
        ("a\0b", "invalid_argument", "control character"),
        ("2025-13-45", "invalid_argument", "not a date"),
        ("mian", "not_found", "Did you mean 'main'"),
        ("^main", "not_found", "No commit"),
    ],
)
def test_a_bad_ref_is_named(past, ref, code, words):
    with pytest.raises(SymscoutError, match=words) as caught:
        past.run(DiffSymbols(ref=ref))
    assert caught.value.code == code


def test_only_the_edited_symbol_of_a_renamed_file_differs(past):
    expected = [("modified", "shop/tax.py::tax", "shop/levy.py::tax")]
    assert symbols(past, ref="v1") == symbols(past, ref="v1", head="main") == expected


def test_impact_of_a_commit_and_of_lines(past):
    for target in "HEAD^!", "shop/tax.py:6":
        result = past.run(AnalyzeChangeImpact(target=target))
        assert [symbol.id for symbol in result.changed] == ["shop/tax.py::tax"]
        assert {row.qualified_name for row in result.affected} == {"total", "Ledger.add"}
        assert result.commands == ["pytest tests/test_cart.py::test_total"]
    in_method = past.run(AnalyzeChangeImpact(target="shop/tax.py:15"))
    assert [symbol.qualified_name for symbol in in_method.changed] == ["Ledger.clear"]


def test_prediction_joins_commits_and_the_graph(past):
    rows = past.run(PredictImpact(symbol="tax")).files
    assert [(row.path, row.shared_commits, row.distance) for row in rows] == [
        ("rates.txt", 2, None),
        ("shop/cart.py", 0, 1),
        ("tests/test_cart.py", 0, 2),
    ]


def test_blame_sees_through_a_rename(past):
    result = past.run(GetBlame(symbol="tax"))
    assert [(owner.author, owner.share) for owner in result.owners] == [
        ("test", 0.75),
        ("second", 0.25),
    ]
    assert {row.hash: row.ranges for row in result.commits} == {
        past.git("rev-parse", "HEAD").decode().strip(): [[6, 6]],
        past.git("rev-parse", "v1").decode().strip(): [[4, 5], [7, 7]],
    }


def test_churn_counts_files_and_symbols_through_a_rename(past):
    result = past.run(GetChurn(limit=2, symbol_limit=1))
    assert [(row.path, row.commits, row.authors) for row in result.files] == [
        ("shop/tax.py", 3, 2),
        ("rates.txt", 2, 2),
    ]
    assert [(row.id, row.commits) for row in result.symbols] == [("shop/tax.py::tax", 2)]
    assert past.run(GetChurn(symbol_limit=1, revisions=2)).unread_files == 1


def test_a_subfolder_sees_only_itself(past):
    with Project(past.root / "shop") as shop:
        assert files(shop, since="v1") == [("renamed", "tax.py", "levy.py", 1, 1)]
        assert symbols(shop, ref="v1") == [("modified", "tax.py::tax", "levy.py::tax")]
        assert shop.run(GetBlame(symbol="tax")).total == 2


def test_a_shallow_clone_says_what_it_lacks(past, project):
    project.git("clone", "-q", "--depth=1", past.root.as_uri(), ".")
    blame = project.run(GetBlame(symbol="tax"))
    assert (blame.owners, blame.untraced_lines) == ([], 4)
    for result in blame, *map(project.run, (GetChurn(), WhatChanged(since="3d"))):
        assert "shallow" in result.warnings[0]
        assert result.total == 0
    with pytest.raises(SymscoutError, match="shallow"):
        project.run(DiffSymbols(ref="HEAD~1"))


def test_a_partial_clone_is_not_fetched_into(past, project):
    server = "--upload-pack=git -c uploadpack.allowFilter=true upload-pack"
    project.git("clone", "-q", "--filter=blob:none", server, past.root.as_uri(), ".")
    packs = sorted(project.root.glob(".git/objects/pack/*"))
    churn = project.run(GetChurn())
    assert (churn.files[0].path, churn.files[0].commits) == ("shop/tax.py", 3)
    with pytest.raises(SymscoutError, match="partial clone"):
        project.run(WhatChanged(since="v1"))
    assert sorted(project.root.glob(".git/objects/pack/*")) == packs


def test_uncommitted_work(project):
    project.write(FIRST | {"shop/tax.py": TAX, "shop/levy.py": "", "logo.png": b"\0\1"}).commit()
    project.write({"shop/tax.py": TAX.replace("def tax", "def duty"), "logo.png": b"\0\1"})
    (project.root / "tests/test_cart.py").rename(project.root / "tests/test_total.py")

    assert files(project) == [
        ("modified", "shop/tax.py", None, 1, 1),
        ("renamed", "tests/test_total.py", "tests/test_cart.py", 0, 0),
    ]
    assert symbols(project) == [("renamed", "shop/tax.py::duty", "shop/tax.py::tax")]
    impact = project.run(AnalyzeChangeImpact())
    assert [(row.path, row.line, row.relation, row.confidence) for row in impact.affected] == [
        ("shop/cart.py", 1, "still names", 0.5),
        ("shop/cart.py", 4, "still names", 0.5),
        ("shop/tax.py", 12, "still names", 0.5),
    ]
    assert impact.commands == ["pytest tests/test_total.py::test_total"]
    assert project.run(GetBlame(symbol="duty")).uncommitted_lines == 1

    project.write({"shop/tax.py": TAX.replace("(self):", "(self, now):")})
    (changed,) = project.run(DiffSymbols()).symbols
    assert (changed.qualified_name, changed.old_signature) == ("Ledger.clear", "def clear(self)")


def test_what_is_gone_puts_its_users_at_risk_but_not_lookalikes(project):
    project.write("""
        #- box.py
        class Box:
            def copy(self): ...
        #- old.py
        def helper(): ...
        #- use.py
        import os
        from box import Box
        from old import helper
        def packs(box): box.copy()
        def other(image):
            '''Not a use:
            Box.copy.'''
            image.copy(), os.helper()  # box.copy()
    """).commit()
    project.write({"box.py": "class Box:\n    pass\n"}).git("mv", "old.py", "new.py")
    affected = project.run(AnalyzeChangeImpact()).affected
    assert [(row.line, row.chain) for row in affected if row.relation == "still names"] == [
        (3, ["old.py::helper"]),
        (4, ["box.py::Box.copy"]),
    ]


def test_a_folder_outside_git_is_told_so_without_starting_git(project, monkeypatch):
    repo = project.write(FIRST).open()
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SymscoutError, match="not in a git repository"):
        repo.run(GetChurn())


def test_without_history(project):
    project.write(FIRST | {"shop/tax.py": TAX})
    with pytest.raises(SymscoutError, match="not in a git repository"):
        project.run(GetChurn())
    project.git("init", "-q")
    with pytest.raises(SymscoutError, match="no commits yet"):
        project.run(WhatChanged())
    predicted = project.run(PredictImpact(symbol="total"))
    assert "graph alone" in predicted.warnings[0]
    assert [row.path for row in predicted.files] == ["tests/test_cart.py"]


def test_blame_follows_a_move_that_is_not_staged(project):
    project.write({"old.py": TAX}).commit()
    (project.root / "old.py").unlink()
    project.write({"lib/new.py": TAX.replace("2)", "3)")})
    result = project.run(GetBlame(symbol="lib/new.py::tax"))
    assert (result.uncommitted_lines, [commit.lines for commit in result.commits]) == (1, [3])


def test_a_file_in_lfs_is_compared_with_its_pointer(project):
    contents = {"same.bin": b"\0one", "same.py": TAX.encode(), "edited.py": TAX.encode()}
    pointers = {
        path: "version https://git-lfs.github.com/spec/v1\n"
        f"oid sha256:{hashlib.sha256(data).hexdigest()}\nsize {len(data)}\n"
        for path, data in contents.items()
    }
    attributes = "*.bin filter=lfs\n*.py filter=lfs\n*.txt filter=crypt\n"
    project.write(pointers | {".gitattributes": attributes, "note.txt": "pqr\n"}).commit()
    for driver in "lfs", "crypt":
        project.git("config", f"filter.{driver}.clean", "false")
    project.write(contents | {"edited.py": TAX.replace("2)", "3)"), "note.txt": "clear\n"})

    result = project.run(WhatChanged())
    assert [file.path for file in result.files] == ["edited.py", "note.txt"]
    assert result.warnings[0].startswith("note.txt may only have been touched")
    assert project.run(DiffSymbols()).symbols == []
