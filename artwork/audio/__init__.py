"""A synthesiser and tracker for the games' sound. `score` describes the notation."""
