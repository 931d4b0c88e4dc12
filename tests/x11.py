"""Keys and the mouse on the X server of the `display` fixture."""

import subprocess
import time

import pygame


def xdotool(words):
    subprocess.run(["xdotool", *words.split()], check=True, timeout=30)


def wait_for(condition):
    """Meanwhile, this process's window takes its events."""
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        pygame.event.pump()
        time.sleep(0.005)


def type_keys(changes):
    """Returns once the window has been told, so that no load on the machine can stretch a motion."""
    xdotool(changes)
    action, key = changes.split()[-2:]
    wait_for(lambda: pygame.key.get_pressed()[pygame.key.key_code(key)] == (action == "keydown"))
