"""`symscout doctor`, which checks an installation without starting, indexing or downloading.

It may import the rest of `cli`, apart from `commands`, and every other package. Start at
`command.py`.
"""
