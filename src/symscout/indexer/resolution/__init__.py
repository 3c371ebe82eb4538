"""Turn the facts of files into edges between symbols, with one resolver for every language.

`linker.py` decides which files to resolve, `edges.py` turns one file's uses into edges, and
`resolver.py` works out what each expression refers to. Start with `resolver.py`. It looks
names up in a `program.py`, which unpacks the files' interfaces only as far as they are needed. This
package imports `languages`, `storage`, `core` and the indexer's `worker_pool.py`.
"""
