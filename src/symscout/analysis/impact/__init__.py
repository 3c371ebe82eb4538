"""Find the code that a change reaches, and the tests to run for it.

It may import the rest of `analysis`, `view` and the layers below. Start at `reach.py`.
"""
