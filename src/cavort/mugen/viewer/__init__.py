"""`cavort view` for characters."""
