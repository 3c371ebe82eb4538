"""Fixtures for the tests of operations."""

from tests.operations.depot import depot, depot_files
from tests.operations.warehouse import warehouse, warehouse_files

__all__ = ["depot", "depot_files", "warehouse", "warehouse_files"]
