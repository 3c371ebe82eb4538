"""Shell completion: a table made from the commands' parsers, and a script for each shell."""
