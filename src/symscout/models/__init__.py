"""Models: the bundled table, the default transformer, and those that a user can choose.

It may import `system` and `core`. Start at `loading.py`, which leads from a setting to a back end.
"""
