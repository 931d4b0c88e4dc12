"""`cavort check`."""
