"""The client is tested against a real daemon."""

from tests.server.conftest import daemon

__all__ = ["daemon"]
