"""Change one thing in a client's file, and leave every other character as it is."""
