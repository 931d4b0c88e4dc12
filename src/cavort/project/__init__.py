"""Loading a game folder: its settings, machines, levels, art and Python."""
