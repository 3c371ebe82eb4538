"""Python's environments: virtual ones, conda's and pyenv's, with their standard libraries."""
