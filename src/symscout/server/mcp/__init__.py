"""MCP: the operations as tools, resources and prompts, over HTTP and stdio.

The SDK is slow to import, so `endpoint`, `peer` and `selection` do without it.
"""
