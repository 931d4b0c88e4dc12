"""Saved games inside the world: slots, and what the objects of levels keep."""
