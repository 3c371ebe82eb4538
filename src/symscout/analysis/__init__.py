"""Resolve references into edges, in every language alike, and answer questions about them."""
