"""Keep an index equal to its tree: discover, read, extract, embed, commit and watch."""
