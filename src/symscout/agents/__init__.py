"""Setting up coding agents to use symscout, and the hooks that they call."""
