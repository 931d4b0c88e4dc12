"""Highlighting: one grammar for each kind of file, from which Pygments' and VS Code's are both made."""
