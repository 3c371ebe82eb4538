"""Which symbols are alive: by a reference, as a root, or by a mention that no edge shows."""
