"""One folder for each language, holding its spec, its queries or scanner, and its import rule.

`languages/registry.py` finds every folder here and reads its `SPECS`. `go/` is a good one to read
first.
"""
