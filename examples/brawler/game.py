"""cavort finds a game's kits among the names of this module."""

from lanes import LANES

__all__ = ["LANES"]
