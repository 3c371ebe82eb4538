"""The `repositories` group: indexes, feedback, and work across several repositories.

It may import the operations of other groups, `rows`, `framework` and the packages below
`operations`. Start at `index.py`.
"""
