"""Read a file's routers and routes, with a query for each web framework.

It builds on `parsing/`. Start with `registry.py`, which lists the frameworks, then `routing.py`.
"""
