"""The desktop's back end, and the only home of pygame. Each module is one part of `platform.backend`."""

import os
from typing import TYPE_CHECKING

# Standard output belongs to traces and to what machines print.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

if TYPE_CHECKING:  # mypy holds each module to its interface
    import pygame

    from cavort.platform import backend
    from cavort.platform.pygame_backend import display, gamepads, graphics, mixer, pixel_ops

    _graphics: backend.Graphics[pygame.Surface] = graphics
    _pixel_ops: backend.PixelOps[pygame.Surface] = pixel_ops
    _display: backend.Display = display
    _gamepads: backend.GamepadDriver = gamepads
    _mixer: backend.Mixer[pygame.mixer.Sound] = mixer
