"""Commands for fighting games: setting up a match, frame data, and explanations."""
