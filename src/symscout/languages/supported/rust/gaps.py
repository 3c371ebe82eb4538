"""Valid Rust that the grammar does not know."""

from symscout.languages.gaps import Gap

# In an `extern` block. The keyword moves forward, so that the item starts where it did.
GAPS = (
    Gap(r"\b(safe fn) ", b"fn"),
    Gap(r"\b((?:un)?safe static) ", b"static"),
)
