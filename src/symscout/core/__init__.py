"""The vocabulary that every layer shares: symbols, words, settings and errors."""
