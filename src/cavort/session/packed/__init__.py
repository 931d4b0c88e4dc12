"""A packed game as its players run it: the entry point, and the report of a crash."""
