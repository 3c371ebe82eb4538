"""The `symscout` command. Its operations, flags and help come from the registry.

This is the top layer: it may import any package, and no package imports it. Start at `main.py`,
which tries a running daemon first, and then read `commands.py`.
"""
