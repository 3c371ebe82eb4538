"""The `answer` group: turn a question into cited evidence that fits a budget.

It may import the operations of other groups, `rows`, `framework` and the packages below
`operations`. Start at `ask.py`. `question_router.py` picks the module for each kind of question,
and `packer.py` fits the evidence into the budget.
"""
