"""Very many actors of one machine, as arrays."""
