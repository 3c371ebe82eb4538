"""Everything that depends on a language's syntax, imports or manifests.

Each language is a folder in `supported/`. `parsing/` runs its queries, `extraction/` turns the
matches into the facts that are stored, and `inspection/` reads further detail when a request needs
it. This package imports only `core`. Start with `spec.py` and `extraction/extract.py`, or with
`docs/adding-a-language.md`.
"""
