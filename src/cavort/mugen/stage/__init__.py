"""M.U.G.E.N stages."""

from cavort.mugen.stage.opening import Stage, is_stage, open_stage

__all__ = ["Stage", "is_stage", "open_stage"]
