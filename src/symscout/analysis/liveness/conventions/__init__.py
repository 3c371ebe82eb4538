"""TOML rules for the symbols that a language or framework uses without naming them.

It may import `owners` and `roots` of `liveness`, and the layers below. Start at `rules.py`,
which describes the format.
"""
