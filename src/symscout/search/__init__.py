"""Rank code for a query: analyse it, gather candidates, weigh signals, spread over files."""
