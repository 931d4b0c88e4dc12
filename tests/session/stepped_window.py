"""`cavort run` in a window, driven by a generator: each of its `yield`s is a frame of one tick."""

import json
from pathlib import Path

import pygame

from cavort.devtools.hot_reload import watcher as watching
from cavort.platform.input.gamepads import Gamepads
from cavort.project.game_ref import GameRef
from cavort.project.settings import read_settings
from cavort.session import main_loop
from cavort.session.saves.save_file import path_for
from tests.devtools.hot_reload.support import rewrite
from tests.platform.device_events import event, fake_pad

_DEBUGGER_KEYS = {"f1": pygame.KSCAN_F1, "f5": pygame.KSCAN_F5, "home": pygame.KSCAN_HOME}


def saved(folder="g", section="values"):
    path = path_for(read_settings(Path(folder)))
    return json.loads(path.read_text(encoding="utf-8"))[section] if path.exists() else {}


class SteppedWindow:
    """Unless it is `real`, nobody sees the window, and keys and reloads are put in its way."""

    def __init__(self, cli, monkeypatch, real=False):
        self._cli, self._events, self._versions, self._steps = cli, [], [], iter(())
        frame = main_loop.MainLoop.frame

        def next_frame(loop, _):
            self.loop = loop
            if next(self._steps, "over") == "over":
                loop.window.closed = True
            else:
                frame(loop, 1)

        monkeypatch.setattr(main_loop.MainLoop, "frame", next_frame)
        monkeypatch.setenv("CAVORT_DATA", str(Path("data").absolute()))
        if real:
            return
        monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
        monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
        monkeypatch.setattr(main_loop.FixedTimestep, "wait", lambda _: 1)
        monkeypatch.setattr(main_loop, "Gamepads", lambda zone: Gamepads(zone, fake_pad))
        monkeypatch.setattr(main_loop.Window, "show", lambda *_, **__: None)
        monkeypatch.setattr(pygame.event, "get", lambda: [self._events.pop(0) for _ in self._events[:]])
        monkeypatch.setattr(watching.Watcher, "__enter__", lambda watcher: watcher)
        monkeypatch.setattr(watching.Watcher, "poll", lambda *_, **__: (self._versions or [None]).pop())
        pygame.display.quit()

    def run(self, steps, line="g"):
        self._steps = iter(steps)
        return self._cli(f"run {line} --scale 1")

    def __getitem__(self, name):
        return self.world[name]

    @property
    def world(self):
        return self.loop.driver.session.world

    def send(self, words):
        self._events += map(event, words.split())
        yield

    def tap(self, keys):
        for key in keys.split():
            code = _DEBUGGER_KEYS.get(key) or event(f"+{key}").scancode
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                self._events.append(pygame.Event(kind, scancode=code, mod=0))
                yield

    def finish_replay(self):
        while not self.loop.driver.paused:
            yield

    def edit(self, *changes, file="machines/main.fsm"):
        rewrite(Path("g", file), *changes)
        self._versions.append(GameRef(path="g").open())
        yield
