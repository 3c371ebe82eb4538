"""Write published indexes to a store, and prune them.

`sharing/` has their format, and reads one back into a clone's index or a folder.
"""
