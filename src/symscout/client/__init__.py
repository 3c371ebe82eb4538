"""The thin client of the daemon. It imports only the standard library, and little of that."""
