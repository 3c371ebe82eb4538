"""Answer questions from the stored graph: impact, dead code, call paths, routes and structure.

It only reads the graph, which `indexer.resolution` builds. It may import `view` and the layers
below it. Each module or folder answers one kind of question; `chains.py` is a short one to start
at.
"""
