"""The art, levels and sound of the platformer demo."""
