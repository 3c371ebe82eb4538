"""What every operation is built on: the registry, base types, dispatch, budgets and text output.

It imports no other part of `operations`. Start at `registry.py`, then `base.py` and `dispatch.py`.
"""
