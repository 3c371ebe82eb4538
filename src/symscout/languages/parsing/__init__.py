"""Parse a file, run its language's query, and build its blocks, definitions, scopes and bindings.

Both `extraction/` and `inspection/` build on this package. Start with `grammar.py`, then
`outline.py`. `vocabulary.py` lists the captures that a query may use.
"""
