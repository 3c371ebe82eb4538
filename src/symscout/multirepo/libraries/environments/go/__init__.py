"""Go's module cache, `vendor` folders and standard library."""
