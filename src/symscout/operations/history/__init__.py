"""The `history` group: what changed, who changed it, and what a change puts at risk.

It may import `rows`, `framework` and the packages below `operations`. Start at `changes.py`. Git
itself is run by `symscout.history`.
"""
