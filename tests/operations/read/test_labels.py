"""Keys, sections and selectors can be looked up, but never hide code."""

import pytest

from symscout import GetDefinition, GetFileSymbols, GetIndexStats, SearchSymbols
from tests.support import Project

FILES = """
    #- tests/cache.py
    class Cache:
        def get(self): ...
    def build(): ...
    #- package.json
    {"scripts": {"build": "make", "lint": "ruff"}}
    #- package-lock.json
    {"packages": {}}
    #- README.md
    # `Cache.get`
    # cache.build
    #- site.css
    .build {}
    .note::before {}
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("labels")
    with Project(folder / "site").write(FILES) as project:
        yield project.open(home=folder / "data", embeddings_backend="none")


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("build", "tests/cache.py::build"),
        ("Cache.get", "tests/cache.py::Cache.get"),
        ("cache.build", "tests/cache.py::build"),
        ("scripts.build", "package.json::scripts.build"),
        ("lint", "package.json::scripts.lint"),
        (".build", "site.css::.build"),
        (".note::before", "site.css::.note::before"),
    ],
)
def test_what_a_name_means(site, name, found):
    assert site.run(GetDefinition(symbol=name)).symbol.id == found
    assert site.run(SearchSymbols(query=name)).symbols[0].id == found


def test_a_lock_file_says_why_it_has_no_outline_and_is_no_failure(site):
    outline = site.run(GetFileSymbols(path="package-lock.json"))
    assert outline.symbols == []
    assert "generated" in outline.warnings[0]
    assert site.run(GetIndexStats()).parse_failures == []
