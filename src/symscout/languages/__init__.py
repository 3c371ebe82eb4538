"""Extract facts from source text. Each language is a folder in `supported/`."""
