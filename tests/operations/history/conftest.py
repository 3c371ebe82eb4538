"""These tests are not about vectors, and their store takes seconds to import."""

import pytest


@pytest.fixture(autouse=True)
def _without_vectors(_isolated, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "none")
