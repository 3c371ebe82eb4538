"""The extractor's hash covers all the code that decides what an index holds."""

import ast
import sys
from importlib.metadata import packages_distributions, version
from pathlib import Path

import pytest

import symscout
from symscout.indexer.extractor_version import IGNORED, LIBRARIES, library_releases, source_files

PACKAGE = Path(symscout.__file__).parent
HASHED = {PACKAGE / name for name in source_files()}
CODE = (".py", ".pyc", ".so", ".pyd")
ENTRY_POINTS = [
    PACKAGE / "indexer/analysis.py",
    PACKAGE / "indexer/resolution/linker.py",
    # The registry imports these by name.
    *PACKAGE.glob("languages/supported/*/__init__.py"),
]
# These run the work or store its results, and decide nothing. The stores have a format version.
EXEMPT = (
    *(f"core/{name}.py" for name in ("deadline", "errors", "memory")),
    "indexer/worker_pool.py",
    "storage/",
    "system/",
)


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.fixture(scope="module")
def imported():
    """The files and the libraries that the entry points import, directly or not."""
    files, libraries, pending = set(), set(), list(ENTRY_POINTS)
    while pending:
        path = pending.pop()
        is_exempt = path.relative_to(PACKAGE).as_posix().startswith(EXEMPT)
        if is_exempt or path in files or not path.is_file():
            continue
        files.add(path)
        for name in imports_of(path):
            top, *rest = name.split(".")
            if top != "symscout":
                libraries.add(top)
            elif rest:
                module = PACKAGE.joinpath(*rest)
                pending += [module.with_suffix(".py"), module / "__init__.py"]
    return files, libraries - sys.stdlib_module_names


def test_every_module_that_makes_facts_or_edges_is_hashed(imported):
    files, _ = imported
    assert PACKAGE / "languages/parsing/grammar.py" in files
    assert files - HASHED == set()


def test_no_other_module_of_core_is_hashed(imported):
    files, _ = imported
    assert set(PACKAGE.glob("core/*.py")) & HASHED <= files


def test_every_library_that_they_import_is_listed(imported):
    _, libraries = imported
    # NumPy only sorts and searches numbers, which no release does differently.
    assert libraries - {"numpy"} == set(LIBRARIES)


def test_every_query_or_data_file_of_a_language_is_hashed():
    files = {path for path in PACKAGE.glob("languages/**/[!.]*.*") if path.suffix not in CODE}
    assert files - HASHED == set()


def test_everything_that_is_ignored_exists():
    assert [name for name in IGNORED if not (PACKAGE / name).exists()] == []


def test_the_release_of_every_library_and_separate_grammar_is_found():
    distributions = packages_distributions()
    names = {name for library in LIBRARIES for name in distributions[library]}
    expected = {
        f"{name.lower().replace('-', '_')}-{version(name)}.dist-info"
        for name in {*names, "tree-sitter-c-sharp"}
    }
    assert expected <= set(library_releases())
