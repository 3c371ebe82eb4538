"""The repository as a whole: its parts, how they depend on one another, and what leads."""
