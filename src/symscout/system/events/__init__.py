"""Which files have changed, as each operating system reports it.

`interface.py` says what the watcher may rely on, and `opening.py` picks this system's way.
Events can lag on macOS and Windows, so `barrier.py` stands between their sources and an answer.
"""
