"""Gamepads, as SDL's game-controller mapping shows them."""

from __future__ import annotations

import os

import pygame
from pygame._sdl2 import controller

from cavort.platform.input.gamepads import Gamepad


def start() -> None:
    # Otherwise a Nintendo pad has `pad_a` where the others have `pad_b`.
    os.environ.setdefault("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0")
    try:
        pygame.joystick.init()
        controller.init()
    except pygame.error:
        return  # the keyboard still works


def stop() -> None:
    controller.quit()
    pygame.joystick.quit()


def connect(device: int) -> Gamepad | None:
    try:
        opened = controller.Controller(device)
        joystick = opened.as_joystick()
        return Gamepad(joystick.get_instance_id(), joystick.get_guid(), opened.quit)
    except (pygame.error, ValueError):
        return None  # pulled out again before its event was read
