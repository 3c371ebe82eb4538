"""The daemon: one process for each user, which serves MCP, the JSON API and the command line.

It may import `operations` and the layers below it. No other package may import the HTTP and MCP
libraries. Start at `startup.py` for its life cycle, and at `app.py` for its routes.
"""
