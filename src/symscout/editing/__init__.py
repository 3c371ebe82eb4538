"""Change a repository's files by symbol, without ever damaging one."""
