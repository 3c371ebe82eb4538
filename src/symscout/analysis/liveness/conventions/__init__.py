"""What each language and framework uses without naming it, as data that `rules.py` reads."""
