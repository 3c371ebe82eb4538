"""Read commits, changed files and blame from git, and cache them until `HEAD` moves.

This package imports only `system` and `core`. Start with `repository.py`, then `log.py`.
"""
