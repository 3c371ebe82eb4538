"""The `graph` group: references, calls, types, dependencies, impact and unused code.

It may import `rows`, `framework` and the packages below `operations`. Start at `references.py`.
"""
