"""From a file's text to the facts that the index keeps of it."""
