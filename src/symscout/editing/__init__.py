"""Change a repository's files by symbol. An edit does exactly what was asked, or is refused.

It may import `workspace` and the layers below it. Start at `plan.py`, through which every edit is
checked and written.
"""
