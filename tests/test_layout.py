"""The parts of the source layout that import-linter cannot hold."""

import ast
from pathlib import Path

import symscout
from symscout.operations.framework.registry import all_operations

SOURCE = Path(symscout.__file__).parent


def test_an_operation_lies_in_the_folder_of_its_group():
    folders = {each.name: each.handler.__module__.rpartition(".")[0] for each in all_operations()}
    assert folders == {each.name: f"symscout.operations.{each.group}" for each in all_operations()}


def test_every_package_says_what_it_is_for():
    folders = sorted({file.parent for file in SOURCE.rglob("*.py")})
    assert [folder for folder in folders if not is_described(folder)] == []


def is_described(package):
    text = ast.get_docstring(ast.parse((package / "__init__.py").read_text("utf-8"))) or ""
    return bool(text) and "To be described" not in text
