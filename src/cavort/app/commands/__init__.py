"""Commands with options enough for a file of their own. They import the engine only when run."""
