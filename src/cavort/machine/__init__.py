"""The model of a machine, and the way from `.fsm` text to it and on to Python code."""
