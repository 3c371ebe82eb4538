"""Jupyter notebooks, which are read as scripts: their cells' source, without the JSON or outputs.

`cells.py` finds the cells in the JSON, `magics.py` deals with what only IPython runs, and
`script.py` lays the script out and writes changes to it back.
"""
