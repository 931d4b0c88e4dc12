"""`cavort check` on M.U.G.E.N's files. Only what stops one from loading is an error."""

from cavort.mugen.checks.paths import check_character, check_path

__all__ = ["check_character", "check_path"]
