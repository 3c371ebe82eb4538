"""Write published indexes to a store, prune them, and lay one out in a folder.

`sharing/` has their format, and starts a clone from one.
"""
