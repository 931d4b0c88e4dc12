"""M.U.G.E.N stages."""

from cavort.mugen.stage.loader import Stage, is_stage, open_stage

__all__ = ["Stage", "is_stage", "open_stage"]
