"""The `edit` group: replace, insert, delete and rename by symbol.

It may import `rows`, `framework` and the packages below `operations`. Start at `edits.py`. The
changes are made and checked by `symscout.editing`.
"""
