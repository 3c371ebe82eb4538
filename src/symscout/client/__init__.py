"""The thin client, which finds, starts and calls the daemon.

Every command pays for its imports, so it uses only a small part of the standard library. Start with
`commands.py` for a command line, and `launch.py` for starting and stopping the daemon.
"""
