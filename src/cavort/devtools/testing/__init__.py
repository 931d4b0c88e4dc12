"""`cavort test`: input scripts, random play, and what they reach."""

from cavort.devtools.testing.script_tests import SYNC_TICKS, run_tests, subject_of

__all__ = ["SYNC_TICKS", "run_tests", "subject_of"]
