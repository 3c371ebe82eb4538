"""One resolver for every language: from the facts of files to edges between symbols."""
