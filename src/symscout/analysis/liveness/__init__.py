"""Find dead code: symbols that are no entry point, and that no live code uses or mentions.

It may import the rest of `analysis`, `view` and the layers below. Start at `dead_code.py`.
"""
