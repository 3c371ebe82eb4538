"""Set up coding agents to use symscout, and answer the hooks that they call.

It may import `operations` and the layers below it. Start at `clients.py`, the table of agents, and
then read `setup.py`.
"""
