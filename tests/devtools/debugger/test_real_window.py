"""In a real window, with real keys: miss a jump, rewind, read why, edit the file, and see it succeed."""

import time

import pygame

from cavort.devtools.debugger.ui.overlay import Overlay
from cavort.session import main_loop
from tests.devtools.debugger.gap import edit, make_gap
from tests.x11 import wait_for, xdotool


def send(words, awaited):
    """Returns once the window has been told."""
    xdotool(words)
    wait_for(lambda: pygame.event.peek(awaited))


def tap(key):
    send(f"key {key}", pygame.KEYUP)


def test_a_missed_jump_is_explained_mended_and_played_again(display, cli, tmp_path, monkeypatch):
    game, loops, shown = make_gap(tmp_path / "g"), [], []
    frame, show = main_loop.MainLoop.frame, Overlay.show

    def hero():
        return loops[0].driver.session.world.actors[1]

    def until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            yield

    def player():
        send("mousemove 100 100 keydown d", pygame.KEYDOWN)
        yield from until(lambda: hero().state == "falling" and hero()["x"] > 60)
        for _ in range(8):
            yield
        tap("z")
        yield from until(lambda: hero()["y"] > 330)
        send("keyup d", pygame.KEYUP)
        for key in ("F1", "Prior", "Down", "Down"):
            tap(key)
            yield
        view_state = shown[-1][0]
        answer = "\n".join(each.text for each in view_state.answer)
        assert view_state.paused and hero()["y"] < 100
        assert (
            "hero was in falling (age 9) and stayed there." in answer
            and "age was 9: 4 ticks too late" in answer
        )
        edit(game, "age < 6", "age < < 12")
        yield from until(lambda: "main.fsm:16" in shown[-1][1])
        edit(game, "< <", "<")
        yield from until(lambda: "Reloaded" in shown[-1][2] and not shown[-1][1])
        tap("F5")
        yield
        yield from until(lambda: shown[-1][0].paused)
        assert hero()["x"] > 130 and hero()["y"] <= 80
        assert "falling -> jumping" in [each.text for each in shown[-1][0].entries]
        tap("F1")
        yield from until(lambda: hero().state == "grounded" and shown[-1][0] is None)
        loops[0].window.closed = True

    def next_frame(loop, _):
        loops[:] = [loop]
        frame(loop, 1)
        next(steps, None)

    steps = player()
    monkeypatch.setattr(main_loop.MainLoop, "frame", next_frame)
    monkeypatch.setattr(
        Overlay, "show", lambda self, picture, *rest: shown.append(rest) or show(self, picture, *rest)
    )
    cli("run g --scale 1")
    assert hero()["y"] == 80
