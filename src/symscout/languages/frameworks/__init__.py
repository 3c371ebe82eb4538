"""What frameworks add to their languages: routes, and references that no compiler would see.

Each framework is a folder of queries, which its `__init__.py` declares in the terms of `spec.py`.
`references.py` adds its patterns to a language's, and `routing.py` reads its routers and routes.
This package builds on `parsing/`.
"""
