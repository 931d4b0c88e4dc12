"""A message for a player who has no console."""

from __future__ import annotations

import sys
import unicodedata

import pygame

from cavort.platform.window import display_available


def alert(title: str, message: str) -> bool:
    """Show a message box until it is dismissed. Gives whether it could be shown."""
    if not display_available():
        return False
    if sys.platform == "linux":
        # Under X11, a line ends at the first letter that the locale or the server's fonts lack.
        letters = (each for each in unicodedata.normalize("NFKD", message) if not unicodedata.combining(each))
        message = "".join(letters).encode("ascii", "replace").decode()
    try:
        pygame.display.message_box(title, message, message_type="error")
    except (pygame.error, ValueError):
        return False
    return True
