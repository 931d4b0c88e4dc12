"""A game's texts in its languages. Only painting and checking use them, and never a run."""
