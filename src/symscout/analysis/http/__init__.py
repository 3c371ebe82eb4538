"""Link the HTTP requests that code sends to the routes that serve them.

It may import `analysis.routing`, `view` and the layers below. Start at `links.py`.
"""
