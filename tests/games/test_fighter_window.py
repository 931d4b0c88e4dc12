"""The fighting game in a real window, played with real keys."""

import shutil
import subprocess
import sys
import time

import pygame
import pytest
from click.testing import CliRunner

from cavort.app import windowed
from cavort.app.cli import main
from cavort.app.session import Session

# Down, down-forward, forward and light, by the tick at which each change is due.
GALE = {
    0: "keydown s",
    2: "keydown d",
    4: "keyup s",
    6: "keydown f",
    8: "keyup f keyup d",
}
FIRST_TICK = 5


@pytest.fixture
def display(monkeypatch, tmp_path):
    if sys.platform != "linux" or not all(map(shutil.which, ["Xvfb", "xdotool"])):
        pytest.skip("needs Xvfb and xdotool")
    pygame.display.quit()
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "384x216x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
            monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
            monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
            monkeypatch.setenv("CAVORT_DATA", str(tmp_path))
            yield
        finally:
            pygame.display.quit()
            server.terminate()


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        pygame.event.pump()
        time.sleep(0.005)


def type_keys(changes):
    """Returns once the window has been told, so that no load on the machine can stretch a motion."""
    subprocess.run(["xdotool", *changes.split()], check=True, timeout=30)
    action, key = changes.split()[-2:]
    wait_for(lambda: pygame.key.get_pressed()[pygame.key.key_code(key)] == (action == "keydown"))


def test_a_motion_on_the_keyboard_throws_a_gale_that_hits(display, monkeypatch):
    seen, step = [], Session.step

    def watched_step(session, *arguments):
        effects = step(session, *arguments)
        seen.append({actor.machine.name: actor for actor in session.world.actors})
        return effects

    def next_tick(_):
        if not seen:
            wait_for(pygame.key.get_focused)
        if changes := GALE.get(len(seen) - FIRST_TICK):
            type_keys(changes)
        return 1

    monkeypatch.setattr(Session, "step", watched_step)
    monkeypatch.setattr(windowed.Pacer, "wait", next_tick)
    result = CliRunner().invoke(main, "fight sable tor --skip-intro --scale 1 --ticks 60")
    assert result.exit_code == 0, result.output
    assert any("gust" in actors for actors in seen)
    tor = seen[-1]["tor"]
    assert tor["life"] == tor.v_max_life - 65
