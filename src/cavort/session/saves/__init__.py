"""The save file, which keeps `saved` variables and rebound keys between runs."""
