"""The way from a query to ranked hits: read it, gather candidates, weigh signals, spread the page.

It may import `analysis`, `view` and the layers below them. Start at `pipeline.py`. `signals/` has
the reasons for a rank, `neural/` the use of models, and `similar/` the comparing of code with code.
"""
