"""Work out, on request, how separately indexed repositories depend on one another.

It may import the rest of `multirepo` and the layers below. Start at `federation.py`.
"""
