"""Measures of symscout's answers and speed on real repositories, at pinned commits."""
