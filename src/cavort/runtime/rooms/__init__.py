"""Worlds of rooms: who travels, how a room changes, and links between the objects of different rooms."""
