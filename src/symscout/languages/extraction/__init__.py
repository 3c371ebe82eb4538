"""Turn a file's text into the facts that the index keeps.

It builds on `parsing/` and `frameworks/`, and runs in a worker process. Start with `extract.py`.
`reader.py` says how the modules that read expressions fit together.
"""
