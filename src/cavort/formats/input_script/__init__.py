"""Input scripts (`.inputs`), read and written."""
