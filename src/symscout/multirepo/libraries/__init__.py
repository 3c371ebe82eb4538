"""Follow code into the libraries that a repository has installed, and search them.

`environments/` finds them. `following/` parses only the files that a request's look-ups reach, and
resolves references to them with the ordinary resolver. `context.py` shows those files to an
operation beside the repository's own, at paths such as `httpx@0.28.1/httpx/_api.py`.
`searching/` looks through the whole of the libraries that `choosing.py` picks for a request.
"""
