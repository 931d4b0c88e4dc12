"""M.U.G.E.N characters and stages, on the `fight` kit."""
