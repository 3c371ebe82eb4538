"""A folder for each language: its spec, its queries or scanner, and its import rule."""
