"""A deletion leaves whole statements behind, also where no grammar checks the result."""

import pytest

from symscout import DeleteSymbol


@pytest.mark.parametrize(
    ("path", "symbol", "before", "after"),
    [
        (
            "a.sql",
            "t.b",
            "CREATE TABLE t (\n  a int,\n  b int\n);\n",
            "CREATE TABLE t (\n  a int\n);\n",
        ),
        ("a.sql", "t.a", "CREATE TABLE t (a int, b int);\n", "CREATE TABLE t (b int);\n"),
        ("a.sql", "p", "DELIMITER $$\nCREATE PROCEDURE p() BEGIN END$$\n", "DELIMITER $$\n"),
        ("Makefile", "a", "a:\nifdef X\n\tone\nelse\n\ttwo\nendif\nb:\n", "b:\n"),
        ("Makefile", "a", "ifdef X\na:\n\tone\nendif\n", "ifdef X\nendif\n"),
        ("a.ps1", "A.X", "class A {\n  [Valid()]\n  $X\n  $Y\n}\n", "class A {\n  $Y\n}\n"),
        (
            "a.R",
            "A.b",
            "A <- R6Class(public = list(\n  a = 1,\n  b = 2\n))\n",
            "A <- R6Class(public = list(\n  a = 1\n))\n",
        ),
    ],
)
def test_deletion(project, path, symbol, before, after):
    project.write({path: before}).open(embeddings_backend="none").run(DeleteSymbol(symbol=symbol))
    assert (project.root / path).read_text() == after
