"""What the index does not keep, and is read from a file's text when a request needs it."""
