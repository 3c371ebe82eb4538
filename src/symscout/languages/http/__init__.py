"""Read the calls of a file that may send HTTP requests. Start at `calls.py`."""
