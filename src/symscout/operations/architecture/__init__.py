"""The `architecture` group: reports on communities, coupling, large types and switches.

It may import `rows`, `framework` and the packages below `operations`. Start at `coupling.py`.
"""
