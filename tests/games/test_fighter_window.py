"""The fighting game in a real window, played with real keys."""

import pygame
from click.testing import CliRunner

from cavort.cli.main import main
from cavort.session import main_loop
from cavort.session.session import Session
from tests.x11 import type_keys, wait_for

# Down, down-forward, forward and light, by the tick at which each change is due.
GALE = {
    0: "keydown s",
    2: "keydown d",
    4: "keyup s",
    6: "keydown f",
    8: "keyup f keyup d",
}
FIRST_TICK = 5


def test_a_motion_on_the_keyboard_throws_a_gale_that_hits(display, monkeypatch):
    seen, step = [], Session.advance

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

    monkeypatch.setattr(Session, "advance", watched_step)
    monkeypatch.setattr(main_loop.FixedTimestep, "wait", next_tick)
    result = CliRunner().invoke(main, "fight sable tor --skip-intro --scale 1 --ticks 60")
    assert result.exit_code == 0, result.output
    assert any("gust" in actors for actors in seen)
    tor = seen[-1]["tor"]
    assert tor["life"] == tor.v_max_life - 65
