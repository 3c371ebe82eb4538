"""How separately indexed repositories depend on one another, worked out when asked for."""
