"""The daemon: one process for each user, serving MCP, the JSON API and the command line."""
