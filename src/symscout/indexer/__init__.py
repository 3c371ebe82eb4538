"""Keep an index up to date with its source tree.

An update lists the files (`discovery.py`), analyses the changed ones in worker processes
(`pool.py`, `analysis.py`), resolves their references (`resolution/`) and commits. This package may
import `history`, `vectors`, `storage`, `models`, `languages`, `system` and `core`. Start with
`update.py`.
"""
