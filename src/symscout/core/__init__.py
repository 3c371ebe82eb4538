"""Plain data types and helpers that every layer shares.

This package imports nothing else from symscout. Start with `symbols.py` and `facts.py` for what is
known of a file, `edges.py` for the graph, and `settings.py` and `errors.py` for what every request
uses.
"""
