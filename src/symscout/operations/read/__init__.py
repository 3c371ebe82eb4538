"""The `read` group: show symbols, files, summaries and the map of a repository.

It may import `rows`, `framework` and the packages below `operations`. Start at `symbols.py`.
"""
