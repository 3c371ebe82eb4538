"""What symscout keeps on disk: each index, the user's database, and the journal of an edit.

An index is committed in SQLite, and its Tantivy keyword indexes are derived from that. Vectors are
in `vectors/`. This package imports only `system` and `core`. Start with `store.py`, which gives
readers a `Snapshot` and the one writer a `Transaction`.
"""
