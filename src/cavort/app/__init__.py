"""Game folders, the main loop and the command line."""
