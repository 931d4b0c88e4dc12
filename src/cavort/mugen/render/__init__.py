"""Draws the sprites and stages of M.U.G.E.N."""
