"""The command line, with a file for each command. Each imports the engine only when it runs."""
