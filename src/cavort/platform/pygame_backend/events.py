"""SDL's events as the engine's."""

from __future__ import annotations

import pygame

from cavort.platform.input.events import (
    Close,
    Event,
    FocusLost,
    KeyDown,
    KeyUp,
    LayoutChanged,
    MouseButton,
    MouseMove,
    MouseWheel,
    PadAdded,
    PadAxis,
    PadButton,
    PadEvent,
    PadRemoved,
    TextComposing,
    TextTyped,
)
from cavort.project.key_names import MOUSE_BUTTONS, PAD_AXES, PAD_BUTTONS

_FULL = 32767


def translate(event: pygame.Event) -> Event | None:
    """None for one that is of no use to us."""
    match event.type:
        case pygame.KEYDOWN:
            shift, alt = bool(event.mod & pygame.KMOD_SHIFT), bool(event.mod & pygame.KMOD_ALT)
            # A game's own Python may post a press without these.
            key, text = getattr(event, "key", 0), getattr(event, "unicode", "")
            return KeyDown(event.scancode, shift, alt, chr(key) if 0 < key < 128 else "", text)
        case pygame.KEYUP:
            return KeyUp(event.scancode)
        case pygame.TEXTINPUT:
            return TextTyped(event.text)
        case pygame.TEXTEDITING:
            return TextComposing(event.text)
        case pygame.MOUSEMOTION:
            return MouseMove(event.pos, event.rel, any(event.buttons))
        case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if 1 <= event.button <= len(MOUSE_BUTTONS):
            down = event.type == pygame.MOUSEBUTTONDOWN
            ctrl = pygame.display.get_init() and bool(pygame.key.get_mods() & pygame.KMOD_CTRL)
            return MouseButton(MOUSE_BUTTONS[event.button - 1], down, event.pos, ctrl)
        case pygame.MOUSEWHEEL:
            return MouseWheel(event.y, pygame.mouse.get_pos())
        case pygame.WINDOWFOCUSLOST:
            return FocusLost()
        case pygame.KEYMAPCHANGED:
            return LayoutChanged()
        case pygame.QUIT | pygame.WINDOWCLOSE:
            return Close(event.type == pygame.QUIT)
    return _of_pad(event)


def _of_pad(event: pygame.Event) -> PadEvent | None:
    match event.type:
        case pygame.CONTROLLERDEVICEADDED:
            return PadAdded(event.device_index)
        case pygame.CONTROLLERDEVICEREMOVED:
            return PadRemoved(event.instance_id)
        case pygame.CONTROLLERAXISMOTION if event.axis < len(PAD_AXES):
            return PadAxis(event.instance_id, event.axis, max(event.value / _FULL, -1.0))
        case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP if event.button < len(PAD_BUTTONS):
            down = event.type == pygame.CONTROLLERBUTTONDOWN
            return PadButton(event.instance_id, PAD_BUTTONS[event.button], down)
    return None
