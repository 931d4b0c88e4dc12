"""Tools for the author of a game. A packed game runs without them."""
