"""Join the routers and route declarations of all files into the routes of the repository.

It may import `view` and the layers below it. Start at `routes.py`.
"""
