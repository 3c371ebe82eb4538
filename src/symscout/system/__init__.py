"""Calls to the operating system: child processes, git, file events, safe writes and services.

Code that differs by operating system belongs here, with Windows' own calls in `windows/`. This
package imports only `core`. The modules that `client/` uses import little of the standard library.
Start with `worker_process.py`.
"""
