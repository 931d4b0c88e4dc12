"""Draws the scene of the `space` kit."""
