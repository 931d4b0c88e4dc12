"""A game's triggers, actions and filters, read from its source. Nothing here runs a game's code."""
