"""Clone, index and publish many repositories as Ray tasks. `run.py` drives them.

Ray is an extra, and reads its variables as it is imported. So `run.py` is imported only within
`cluster.connected`.
"""
