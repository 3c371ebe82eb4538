"""Resolve references into libraries and registered repositories, a few files at a time."""
