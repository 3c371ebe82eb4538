"""Read a file's routers and routes, with a query for each web framework."""
