"""What the engine must know of the layout of a packed game."""

# The folder of the game's own files, among the libraries. No module can have this name, so it hides none.
GAME_FILES = "game-files"
