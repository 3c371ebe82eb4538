"""Rename a symbol, starting from every place where its name is written.

It may import the rest of `editing` and the layers below. Start at `planning.py`, which runs these
steps:

- `family` finds the definitions that must share one name.
- `occurrence_finder` reads each file that has the name, or a name `derived` from it in
  one of the `name_forms`.
- `verdicts` decides which symbol each occurrence in code means, helped by `site_edges`,
  `definitions`, `keys` and `outside`.
- `texts` does the same for other files, and `embedded` finds the code inside text.
- `conventions` adds the uses that the repository cannot show, and `moves` the files to move.
- `choices` applies the user's decisions on uncertain sites, and `clashes` checks the new name.
"""
