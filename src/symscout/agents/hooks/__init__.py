"""What each Claude Code hook tells the agent. Every line costs tokens, so most say little."""
