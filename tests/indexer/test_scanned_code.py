"""An update follows a definition that is added in a language that is scanned."""

import pytest

from symscout import FindReferences, GetFileContent


@pytest.mark.parametrize(
    ("extension", "definition", "use", "symbol"),
    [
        ("sql", "CREATE TABLE app.Orders (id int);", "SELECT 1 FROM APP.ORDERS;", "Orders"),
        ("tf", 'variable "region" {}', 'output "a" { value = var.region }', "var.region"),
        ("ps1", "function Get-Size {}", "get-size", "Get-Size"),
        ("mk", "lint-all:", "check: lint-all", "lint-all"),
    ],
)
def test_a_use_finds_a_definition_that_is_added_later(project, extension, definition, use, symbol):
    repo = project.write({f"a.{extension}": "", f"b.{extension}": use}).open(
        embeddings_backend="none"
    )
    repo.run(GetFileContent(path=f"b.{extension}"))
    project.write({f"a.{extension}": definition})
    assert repo.run(FindReferences(symbol=symbol, min_confidence=0)).total == 1
