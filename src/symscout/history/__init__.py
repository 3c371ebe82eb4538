"""What git knows: commits, changes and blame."""
