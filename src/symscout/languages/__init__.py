"""Extract facts from source text. A language is a folder: a spec and tree-sitter queries."""
