"""Crowds in a game: starting, pausing, checking and drawing."""

import weakref

import pytest

import cavort
from cavort.devtools.check.paths import check
from cavort.kits.crowd.kit import crowds_in
from cavort.project.loading import open_game
from cavort.session.renderer import Renderer
from cavort.session.session import Session
from tests.support import BLUE, GREEN, RED, make_game, run

GAME = """
    machine main uses screens, crowd:
        input a, b
        var awake = 0
        state playing:
            enter:
                spawn_crowd(ant, {size}, glow={glow})
                color_crowd(ant, "young", "#f00"); color_crowd(ant, "{state}", "#00f")
            when pressed(a) -> push paused
            when pressed(b) -> over
            draw: draw_box(10, 20, 1, 1, "#0f0")
        state paused:
            when pressed(a) -> pop
        state over:
            pass
        tick: awake = count_crowd(ant, "old")

    machine ant:
        var x = 10, y = 20
        state young:
            after 4 -> old
        state old:
            tick: {step}
"""

pytestmark = pytest.mark.usefixtures("without_numba")


def game(folder, size=3, glow="false", state="old", step="x += 1"):
    return make_game(folder, GAME.format(size=size, glow=glow, state=state, step=step))


def start(folder, **choices):
    session = Session(open_game([game(folder, **choices)]))
    view = Renderer(session)
    return session.world, lambda x, y: tuple(view.draw().get_at((x, y)))[:3]


def test_a_crowd_stands_still_with_its_state_and_goes_with_it(tmp_path):
    world, _ = start(tmp_path)
    main = world.actors[0]
    run(world, 2)
    run(world, 20, {"a"})
    assert main.state == "paused" and main["awake"] == 0
    world.step()
    run(world, 4, {"a"})  # it had acted twice, and does not on the tick of the `pop`
    assert main["awake"] == 0
    world.step()
    assert main["awake"] == 3
    saved = world.snapshot()
    run(world, 2, {"b"})
    assert main["awake"] == 0
    world.restore(saved)
    world.step()
    assert main["awake"] == 3


def test_a_crowd_that_has_gone_keeps_only_what_snapshots_saved(tmp_path):
    world, _ = start(tmp_path)
    run(world, 2)
    saved = world.snapshot()
    world.step()
    (crowd,) = [each for scene in world.sim.scenes for each in crowds_in(scene)]
    latest = [
        weakref.ref(column) for slot, column in crowd.columns.items() if slot in crowd.kernel.step.written
    ]
    expected = world.checksum()
    run(world, 2, {"b"})
    assert latest and [each for each in latest if each() is not None] == []
    world.restore(saved)
    world.step()
    assert world.checksum() == expected


def test_dots_are_coloured_by_state_behind_their_owner(tmp_path):
    world, pixel = start(tmp_path, step="x += 1 if age < 3 else 1e300 * x")
    empty = pixel(0, 0)
    run(world, 2)
    assert pixel(10, 20) == GREEN
    run(world, 5)
    assert (pixel(12, 20), pixel(11, 20)) == (BLUE, empty)
    run(world, 5)
    assert all(pixel(x, 20) == empty for x in (0, 12, 13, 63))


def test_layers_and_outer_states_give_colours_and_removed_members_vanish(tmp_path):
    text = """
        machine main uses crowd:
            enter: spawn_crowd(ant, 1); color_crowd(ant, "outer", "#f00"); color_crowd(ant, "hurt", "#00f")
        machine ant:
            var x = 5, y = 5
            layer legs:
                state outer:
                    state inner:
                        pass
            layer health:
                state well:
                    after 1 -> hurt
                state hurt:
                    tick:
                        if age: remove()
    """
    session = Session(open_game([make_game(tmp_path, text)]))
    seen = []
    for _ in range(4):
        session.world.step()
        seen.append(tuple(Renderer(session).draw().get_at((5, 5)))[:3])
    assert seen[:3] == [RED, RED, BLUE] and seen[3] not in (RED, BLUE)


def test_glowing_dots_leave_trails_that_fade_away(tmp_path):
    world, pixel = start(tmp_path, glow="true", step="x += 20")
    empty, blues = pixel(30, 20), []
    run(world, 5)
    for _ in range(25):
        world.step()
        blues.append(pixel(30, 20)[2])
    assert blues[0] == 255 > blues[2] > blues[4] > blues[-1] == empty[2]


@pytest.mark.parametrize(
    ("choices", "line", "message"),
    [
        ({"step": "freeze(2)"}, 22, "`ant` cannot run as a crowd"),
        ({"state": "olde"}, 7, "did you mean `old`"),
    ],
)
def test_check_names_the_line(tmp_path, choices, line, message):
    (diagnostic,) = check(game(tmp_path, **choices))
    assert (diagnostic.severity, diagnostic.span.line) == ("error", line) and message in diagnostic.message


@pytest.mark.parametrize("size", ["-1", "2.5", "1e12"])
def test_an_impossible_size_is_a_fault(tmp_path, size):
    with pytest.raises(cavort.Fault, match=r"main.fsm:6.*a crowd cannot have"):
        start(tmp_path, size=size)


def test_states_that_a_loop_names_are_checked(tmp_path):
    loop = 'for name in ["young", "olld"]: color_crowd(ant, name, "#f00")\n                color_crowd('
    text = GAME.format(size=1, glow="false", state="old", step="x += 1").replace("color_crowd(", loop, 1)
    (found,) = (each for each in check(make_game(tmp_path, text)) if each.code == "missing")
    assert "`ant` has no state `olld`; did you mean `old`?" in found.message
