"""Valid Rust that the grammar does not know."""

from symscout.languages.gaps import Gap

GAPS = (
    # In an `extern` block. The keyword moves forward, so that the item starts where it did.
    Gap(r"\b(safe fn) ", b"fn"),
    Gap(r"\b((?:un)?safe static) ", b"static"),
    # Nightly syntax, which the standard library is written in.
    Gap(r"\b(const) (?:unsafe )?(?:trait|impl)\b"),
    Gap(r"(?:\bimpl|>) (const) [!\w:]"),
    Gap(r"(\[const\]|~const\b)"),
    Gap(r"\b((?:pub(?:\(\w+\))? )?macro \w+(?:\([^{}]{0,500}\))?)\s*\{", b"m!"),
)
