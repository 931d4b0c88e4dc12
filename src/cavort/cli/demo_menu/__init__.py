"""The menu of `cavort demo`, which is itself a small game."""
