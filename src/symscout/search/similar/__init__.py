"""Compare code with code: similar symbols, nearest neighbours and near-duplicates.

It may import the rest of `search` and the layers below. Start at `similarity.py`.
"""
