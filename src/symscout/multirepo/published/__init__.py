"""Search the repositories that a team has published, without cloning them.

Start at `selection.py`. `multirepo/publishing/` is the other side, which writes to the store.
"""
