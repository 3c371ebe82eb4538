"""The MCP server: the operations as tools, resources and prompts, over HTTP and stdio.

It may import the shared modules of `server`, `operations` and the layers below. The SDK is slow to
import, so `endpoint`, `peer` and `selection` do not import it when they load. Start at
`handlers.py`.
"""
