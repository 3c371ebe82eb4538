"""The vectors of a repository's units, for every embedder: making, storing and searching them.

It may import `storage`, `models` and the layers below them. No other package may import LanceDB.
Start at `embeddings.py`.
"""
