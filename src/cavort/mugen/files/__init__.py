"""Readers of M.U.G.E.N's files. They take what M.U.G.E.N takes, and refuse what is damaged or hostile."""
