"""The registered repositories, and the searches and dependencies that span several of them.

It may import `workspace` and the layers below it. Start at `request_scope.py`, through which a
request reaches any repository.
"""
