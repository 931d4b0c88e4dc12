"""A body that a screen spawns outside its level's state has no ground, and the author is told so."""

import textwrap

import pytest

from tests.support import make_game, write

GROUND = (
    '<map orientation="orthogonal" width="40" height="20" tilewidth="8" tileheight="8"><objectgroup name="g">'
    '<object id="1" class="solid" x="0" y="100" width="320" height="60"/></objectgroup></map>'
)
# Each goes down until the ground at y = 100 stops it.
HEROES = {
    "platformer": "pass",
    "topdown": "tick: vy = 4",
    "rigid": "var vy = 8",
    "steering": "tick: heading = 90; advance(4)",
}
SPAWN = "spawn(hero, x=50, y=60)"
OPEN = 'level("cave")'
OUTSIDE = {
    "machine": f"enter: {SPAWN}\nstate playing: enter: {OPEN}",
    "outer": f"state world:\n    enter: {SPAWN}\n    state playing: enter: {OPEN}",
    "arrow": f"state title: after 1 -> playing: {SPAWN}\nstate playing: enter: {OPEN}",
    "layer": f"layer cast: enter: {SPAWN}\nlayer playing: enter: {OPEN}",
    "def": f"def begin: {SPAWN}\nenter: begin()\nstate playing: enter: {OPEN}",
    "spawner": f"enter: spawn(door)\nstate playing: enter: {OPEN}",
}
INSIDE = {
    "same": f"state playing: enter: {SPAWN}; {OPEN}",
    "inner": f"enter: {OPEN}\nstate playing: enter: {SPAWN}",
    "arrow": f"state playing:\n    enter: {OPEN}\n    state a: after 1 -> b: {SPAWN}\n    final b: pass",
    "level on an arrow": f"state title: after 1 -> playing: {OPEN}\nfinal playing: enter: {SPAWN}",
    "spawner": f"state playing: enter: {OPEN}; spawn(door)",
}


def game(folder, screens, kit="platformer", hero="", more=""):
    if kit == "rigid":
        pytest.importorskip("Box2D")
    machines = (
        f"machine main uses screens:\n{textwrap.indent(screens, '    ')}\n"
        f"machine hero uses {kit}:\n    {hero or HEROES[kit]}\nmachine door:\n    enter: {SPAWN}\n{more}"
    )
    make_game(folder, machines, {"levels/cave.tmx": GROUND})


def warnings(cli, folder, expect):
    """Of `check` and of a run, which shows the checker's as it starts."""
    write(folder / "i.inputs", f"40 expect hero: {expect}\n")
    run = cli("run . --headless --inputs i.inputs").output
    return cli("check .").output.count("[outside-level]"), run.count("[outside-level]")


@pytest.mark.parametrize(
    ("where", "kit"), [*((each, "platformer") for each in OUTSIDE), *(("machine", kit) for kit in HEROES)][1:]
)
def test_a_spawn_outside_the_level_is_told_once(where, kit, cli, tmp_path):
    game(tmp_path, OUTSIDE[where], kit)
    assert warnings(cli, tmp_path, "y > 110") == (1, 1)


@pytest.mark.parametrize(
    ("where", "kit"), [*((each, "platformer") for each in INSIDE), *(("same", kit) for kit in HEROES)][1:]
)
def test_a_spawn_inside_has_ground(where, kit, cli, tmp_path):
    game(tmp_path, INSIDE[where], kit)
    assert warnings(cli, tmp_path, "y < 101") == (0, 0)


def test_the_message_and_how_to_allow_it(cli, tmp_path):
    game(tmp_path, OUTSIDE["machine"])
    output = cli("check . --strict", 1).output
    assert "main.fsm:2:12: warning: this `hero` belongs to the machine itself, outside the level" in output
    assert "spawn it in `playing`" in output
    game(tmp_path, OUTSIDE["machine"].replace("\n", "  # allow: outside-level\n"))
    assert warnings(cli, tmp_path, "y > 110") == (0, 0)


@pytest.mark.parametrize(
    ("hero", "company", "warns"),
    [
        ("pass", "pass", 1),
        ("pass", "spawn(slab, x=50, y=120)", 0),
        ("const floats = true", "pass", 0),
        ("after 99 -> stay: remove()", "pass", 0),
    ],
)
def test_a_sibling_state_is_open_space_unless_the_hero_can_only_fall(hero, company, warns, cli, tmp_path):
    screens = (
        f"state loading:\n    enter: {OPEN}\n    after 1 -> playing\nfinal playing: enter: {SPAWN}; {company}"
    )
    slab = "machine slab uses platformer:\n    const solid = true, ghost = true, floats = true\n"
    game(tmp_path, screens, hero=hero, more=slab)
    assert warnings(cli, tmp_path, "x == 50") == (warns, warns)


@pytest.mark.parametrize("kit", ["topdown", "steering"])
@pytest.mark.parametrize(("move", "warns"), [("push", 1), ("", 0)])
def test_a_player_in_a_state_that_is_pushed_over_the_level(kit, move, warns, cli, tmp_path):
    screens = f"state map:\n    enter: {OPEN}\n    after 1 -> {move} playing\nfinal playing: enter: {SPAWN}"
    game(tmp_path, screens, kit, f"input up\n    when up -> stay\n    {HEROES[kit]}")
    assert warnings(cli, tmp_path, "y > 110") == (warns, warns)


def test_a_ghost_and_a_game_without_levels_need_no_ground(cli, tmp_path):
    game(tmp_path, OUTSIDE["machine"], hero="const ghost = true")
    assert warnings(cli, tmp_path, "y > 110") == (0, 0)
    game(tmp_path, f"enter: {SPAWN}")
    assert warnings(cli, tmp_path, "y > 110") == (0, 0)


@pytest.mark.parametrize("kit", HEROES)
@pytest.mark.parametrize(("comment", "times"), [("", 1), ("  # allow: outside-level", 0)])
def test_a_level_of_another_screen_is_noticed_in_the_run(kit, comment, times, cli, tmp_path):
    game_level = f"machine stage uses screens:\n    state a: after 2 -> b\n    final b: enter: {OPEN}\n"
    game(tmp_path, f"enter: spawn(stage)\ntick:\n    if age % 9 == 0: {SPAWN}{comment}", kit, more=game_level)
    assert warnings(cli, tmp_path, "y > 110") == (0, times)


def test_a_spawn_from_python_is_noticed_in_the_run(cli, tmp_path):
    game(tmp_path, f"enter: arrive()\nstate playing: enter: {OPEN}")
    python = """
        import cavort

        @cavort.action
        def arrive(actor) -> None:
            actor.world.spawn("hero", x=50, y=60)
    """
    write(tmp_path / "game.py", python)
    assert warnings(cli, tmp_path, "y > 110") == (0, 1)


OWN_KIT = """
import cavort

class Sled(cavort.KitActor):
    v_x: float = cavort.var(0)
    v_y: float = cavort.var(0)
    v_flying: bool = cavort.const(False)
    v_weight: float = cavort.const(1)
    v_rams: str = cavort.const("")

SLED = cavort.Kit("sled", actor=Sled, {})
"""


@pytest.mark.parametrize(
    ("declared", "hero", "told"),
    [
        ("", "pass", ""),
        ("collides_with_level=True", "pass", "will pass through the walls"),
        ("collides_with_level=True, gravity_variable='weight'", "pass", "will fall through the ground"),
        ("collides_with_level=True, ghost_variables=('flying',)", "const flying = true", ""),
        ("tag_variables=('rams',)", 'const rams = "doorr"', "no machine or tag is named `doorr`"),
        ("gravity_variable='mass'", "pass", "its actor has no `v_mass`"),
    ],
)
def test_a_games_own_kit_gets_the_warnings_that_it_declares(declared, hero, told, cli, tmp_path):
    game(tmp_path, OUTSIDE["machine"], "sled", hero)
    write(tmp_path / "game.py", OWN_KIT.format(declared))
    assert told in cli("check . --strict", 1 if told else 0).output
