"""Templates, which are read as the code of their host language that they stand for.

`translation.py` holds that code and the way back to the template. Each other module writes it for
one kind of template, and the language's own queries then read it.
"""
