"""Events as SDL sends them, from words, and pads that need no hardware."""

import pygame

from cavort.platform.input.gamepads import Gamepad
from cavort.project.key_names import MOUSE_BUTTONS, PAD_AXES, PAD_BUTTONS, SCANCODES


def fake_pad(device_index):
    """Pads 10 and 11 are one model, plugged in at different times; 20 is another."""
    return Gamepad(device_index, f"model {device_index // 10}")


def event(word):
    """`+space`, `-10:pad_a`, `10:stick_x=0.5`, `+mouse_left@3,4`, `@3,4`, `plug:10`, `unplug:10`, `blur`.

    `'a_b` types "a b", `~a` is an input method composing that, and `wheel:1` turns the wheel up.
    """
    if word[0] in "'~":
        kind = pygame.TEXTINPUT if word[0] == "'" else pygame.TEXTEDITING
        return pygame.Event(kind, text=word[1:].replace("_", " "))
    if word.startswith("wheel:"):
        return pygame.Event(pygame.MOUSEWHEEL, y=int(word[6:]))
    head, _, tail = word.partition(":")
    if word == "blur":
        return pygame.Event(pygame.WINDOWFOCUSLOST)
    if head == "plug":
        return pygame.Event(pygame.CONTROLLERDEVICEADDED, device_index=int(tail))
    if head == "unplug":
        return pygame.Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=int(tail))
    if "=" in tail:
        axis, value = tail.split("=")
        moved = {"axis": PAD_AXES.index(axis), "value": round(float(value) * 32767)}
        return pygame.Event(pygame.CONTROLLERAXISMOTION, instance_id=int(head), **moved)
    down = word[0] == "+"
    if tail:
        kind = pygame.CONTROLLERBUTTONDOWN if down else pygame.CONTROLLERBUTTONUP
        return pygame.Event(kind, instance_id=int(head[1:]), button=PAD_BUTTONS.index(tail))
    if "@" in word:
        button, place = word.split("@")
        pos = tuple(map(int, place.split(",")))
        if not button:
            return pygame.Event(pygame.MOUSEMOTION, pos=pos, rel=(0, 0), buttons=(0, 0, 0))
        kind = pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP
        return pygame.Event(kind, pos=pos, button=MOUSE_BUTTONS.index(button[1:]) + 1)
    code = pygame.KSCAN_F11 if word[1:] == "f11" else SCANCODES[word[1:]][0]
    return pygame.Event(pygame.KEYDOWN if down else pygame.KEYUP, scancode=code, mod=0)
