"""Sources of the bundled games' art and levels. `python -m artwork GAME` rebuilds a game's files."""
