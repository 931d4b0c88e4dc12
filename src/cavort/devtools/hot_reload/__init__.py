"""Hot reload: noticing that a game's files have changed, and carrying a run over into the new version."""
