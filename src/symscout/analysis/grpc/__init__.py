"""Link gRPC clients and servers to the methods of `.proto` files, and so to each other.

Nothing is stored: generated names are read from the uses that the index has. Start at `links.py`.
"""
