"""The life cycle of an open repository: open it, refresh it, run background work and close it.

It may import `search` and the layers below it. Start at `Workspace.answer` in `workspace.py`.
"""
