"""Read details that the index does not keep from a file's text, when a request needs them.

It builds on `parsing/` and `extraction/`. Start with `extents.py` for where a definition starts and
ends, `spellings.py` for renames, or `occurrences.py` for data flow.
"""
