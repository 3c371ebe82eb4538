"""Change one thing in a JSON, TOML or Markdown file, and leave every other character as it is.

It imports nothing else from `agents`. Start at `config.py`.
"""
