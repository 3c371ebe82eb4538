"""The row types and arguments that several groups of operations share.

It declares no operation. Within `operations` it may import only `framework`. Start at
`references.py`.
"""
