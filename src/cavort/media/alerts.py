"""A message for a player who has no console."""

from __future__ import annotations

import pygame

from cavort.media.window import display_available


def alert(title: str, message: str) -> bool:
    """Show a message box until it is dismissed. Gives whether it could be shown."""
    if not display_available():
        return False
    try:
        pygame.display.message_box(title, message, message_type="error")
    except (pygame.error, ValueError):
        return False
    return True
