"""Search libraries whole: by text where they are installed, or in an indexed copy."""
