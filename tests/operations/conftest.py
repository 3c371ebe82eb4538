"""Fixtures for the tests of operations."""

from tests.operations.shop import shop, shop_files

__all__ = ["shop", "shop_files"]
