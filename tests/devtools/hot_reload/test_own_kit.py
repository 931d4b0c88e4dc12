"""A game's own kit, with state in a scene."""

import pytest

from tests.devtools.hot_reload.support import actors, begin, edited, play

KIT = """
import cavort

class Wind(cavort.SceneState):
    speed = 0.0
    def end_tick(self, now, suspended):
        self.speed += 1.0

class Kite(cavort.KitActor):
    v_x: float = cavort.var(0)

def move(context, kites):
    for kite in kites:
        kite.v_x = kite.scene.state(Wind).speed

KITE = cavort.Kit("kite", actor=Kite, move=move)
"""
OWN_SAVE = """speed = 0.0
    def save(self):
        return (self.speed,)
    def load(self, saved):
        (self.speed,) = saved"""


@pytest.mark.parametrize("file", ["game.py", "kites.py"])
@pytest.mark.parametrize("kit", [KIT, KIT.replace("speed = 0.0", OWN_SAVE)], ids=["attributes", "own save"])
def test_scene_state_keeps_its_values_and_takes_the_new_code(kit, file, tmp_path):
    files = {"game.py": "from kites import KITE", file: kit}
    session = play(begin(tmp_path, "machine main uses kite: pass", files), 5)
    assert actors(session, "main")[0]["x"] == 4
    session = edited(session, "+= 1.0", "+= 100.0", file=file)
    assert actors(play(session, 3), "main")[0]["x"] == 205
