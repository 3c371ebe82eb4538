"""Rename a symbol, working from every place where its name is written.

`family` finds the definitions that must keep one name. `survey` reads each file with the word,
or with a name that is `derived` from it. `verdicts` says whose each occurrence in code is, with
`keys` and `outside`; `texts` does so for other files, and `embedded` finds the code inside text.
`conventions` adds what the repository cannot show, and `moves` the files that go with the name.
`choices` applies the user's word on the uncertain ones, and `clashes` checks the new name.
`planning` runs them in turn.
"""
