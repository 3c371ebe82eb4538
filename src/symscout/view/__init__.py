"""What one request sees: one generation of the index, its graph, and source checked against it.

It may import `indexer` and the layers below it, and knows nothing of a `Workspace`. Start at
`context.py`, whose `Context` every handler receives, and then read `lookup.py`.
"""
