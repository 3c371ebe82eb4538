"""Find what each ecosystem has installed for a repository, by reading files and running none."""
