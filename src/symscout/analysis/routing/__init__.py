"""Join each file's routers and entries into the routes of the repository."""
