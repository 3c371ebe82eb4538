"""Calls to the operating system: child processes, git, file events, safe writes and services.

Code that differs by operating system belongs here, apart from a few lines of `client/`, which must
start quickly. This package imports only `core`. Start with `worker_process.py`.
"""
