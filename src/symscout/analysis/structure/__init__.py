"""The repository as a whole: its parts, their dependencies, and its most important code.

It may import `analysis.routing`, `view` and the layers below. Start at `dependencies.py`.
"""
