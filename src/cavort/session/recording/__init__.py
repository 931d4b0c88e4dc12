"""Runs written down, to be played again."""
