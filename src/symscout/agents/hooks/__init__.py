"""What each Claude Code hook tells the agent. Every line costs tokens, so most say little.

It may import `operations` and the layers below it. Start at `answer.py`.
"""
