"""The scheduler of M.U.G.E.N characters, and all that their controllers work on."""
