"""An open repository, kept fresh."""
