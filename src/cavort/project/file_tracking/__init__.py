"""The files that a game is made of: those that it is seen to read, and those that it names.

Recordings take their digests, and packs ship them.
"""
