"""The operations: everything that a user can ask of symscout, each declared once.

An operation is a request type, a result type with a text form, and a handler. It lies in the folder
of the group that `--help` shows it under. The groups share code through `rows`, which builds on
`framework`.

It may import `editing`, `multirepo` and the layers below them. Start at `framework/registry.py`,
and read `graph/references.py` as an example.
"""
