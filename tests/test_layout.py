"""The parts of the source layout that import-linter cannot hold."""

from symscout.operations.framework.registry import all_operations


def test_an_operation_lies_in_the_folder_of_its_group():
    folders = {each.name: each.handler.__module__.rpartition(".")[0] for each in all_operations()}
    assert folders == {each.name: f"symscout.operations.{each.group}" for each in all_operations()}
