"""The `search` group: find code by meaning, text, name or likeness.

It may import `rows`, `framework` and the packages below `operations`. Start at `search.py`. The
ranking itself is in `symscout.search`.
"""
