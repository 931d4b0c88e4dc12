"""Why a M.U.G.E.N character did what it did."""
