"""What the manual gives a kit's author, used as a game's own kit would use it."""

import cavort
from cavort.runtime.draw_list import compose
from tests.devtools.hot_reload.support import actors, begin, edited, play

KIT = """
import cavort

class Flag(cavort.SceneState):
    def draw(self):
        yield cavort.Rectangle(1, 2, 3, 4, (255, 0, 0, 255))

class Probe(cavort.KitActor):
    stay: cavort.StateVisit | None = None

def mark(actor: Probe, state: cavort.CallingState) -> None:
    actor.stay = actor.context.visit(actor, state)
    scene = actor.context.scene_for(actor, state)
    scene.state(Flag)
    scene.place_camera(30, 40)

def marked(actor: Probe) -> bool:
    return bool(actor.stay and actor.stay.lasts(actor))

def flags(actor: Probe) -> str:
    scenes = actor.context.scenes_of(actor)
    return " ".join(each.owner_state.name for each in scenes if each.find(Flag) and each.owner is actor)

PROBE = cavort.Kit("probe", actor=Probe, actions=(mark,), triggers=(marked, flags), owns_scenes=True)
"""
MAIN = """
machine main uses probe:
    var on_mark = false, flagged = ""
    tick: on_mark = marked; flagged = flags
    state first:
        enter: mark()
        after 6 -> second
    state second: pass
"""


def seen(session):
    (main,) = actors(session, "main")
    return main["on_mark"], main["flagged"]


def test_a_visit_and_a_scene_last_as_long_as_their_state_even_through_a_reload(tmp_path):
    session = play(begin(tmp_path, MAIN, {"game.py": KIT}), 2)
    assert seen(session) == (True, "first")
    session = edited(session, "    state first:", "    state zeroth: pass\n    state first:")
    assert seen(play(session, 1)) == (True, "first")
    assert seen(play(session, 6)) == (False, "")


def test_a_scenes_state_draws_in_view_pixels_wherever_its_camera_is(tmp_path):
    session = play(begin(tmp_path, MAIN, {"game.py": KIT}), 2)
    (main,) = actors(session, "main")
    assert main.context.scenes_of(main)[-1].room.camera[:2] == (30, 40)
    ((shape, camera, _),) = compose(session.world.sim)
    assert shape == cavort.Rectangle(1, 2, 3, 4, (255, 0, 0, 255)) and camera[:2] == (0, 0)
