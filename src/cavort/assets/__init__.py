"""Levels and sprite sheets as plain data, whichever editor they came from."""
