"""Rename a symbol, working from every place where its name is written.

`family` finds the definitions that must keep one name. `survey` reads each file with the word,
`verdicts` says whose each occurrence is, and `conventions` adds what the repository cannot show.
`choices` applies the user's word on the uncertain ones, and `clashes` checks the new name.
`planning` runs them in turn.
"""
