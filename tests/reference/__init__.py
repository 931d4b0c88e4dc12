"""A plain interpreter of the manual, and random machines to hold the compiler against it."""
