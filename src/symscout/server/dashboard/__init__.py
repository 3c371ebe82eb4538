"""The dashboard: its files in `static/`, the routes that only they call, and signing in.

It may import the shared modules of `server`, `operations` and the layers below. Start at
`routes.py`.
"""
