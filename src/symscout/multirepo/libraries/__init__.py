"""Follow code into the libraries that a repository has installed.

`environments/` finds them. A request parses only the files that its look-ups reach (`files.py`),
and `linker.py` resolves references to them with the ordinary resolver. `context.py` shows those
files to an operation beside the repository's own, at paths such as `httpx@0.28.1/httpx/_api.py`.
"""
