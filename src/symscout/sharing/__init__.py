"""Published indexes: their format in a folder or an S3 bucket, and how a clone starts from one.

`multirepo/publishing/` writes them. Nothing imports this package unless a store is named.
"""
