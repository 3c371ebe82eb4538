"""How a question becomes cited evidence: a module for each kind of question, and one packer."""
