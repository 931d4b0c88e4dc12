"""What `check`, `why`, the overlay and reloading know of hits."""

import json
from pathlib import Path

import pytest
from PIL import Image

from cavort.devtools.hot_reload.migrate import migrate
from cavort.project.game_ref import GameRef
from cavort.session.session import Session
from tests.devtools.hot_reload.support import actors, play, rewrite
from tests.support import SHEET, add_sheet, make_game, write

SWORD = SHEET + "    [animations.cut]\n    frames = [0]\n    boxes.hit = [4, -8, 12, 6]\n"
HERO = 'machine hero uses {}:\n    const floats = true\n    enter: play("cut")\n'
BAT = """
machine bat uses {}:
    const floats = true
    state idle:
        on struck(by) -> hurt
    state hurt:
        after 2 -> idle
"""
BOTH = "platformer, hitboxes"


def game(machines, hero="", bat="", x=30, sheet=SWORD):
    spawns = f"spawn(hero, x=20, y=24{hero}); spawn(bat, x={x}, y=24{bat})"
    text = f"machine main:\n    enter: {spawns}\n{machines}"
    folder = make_game(
        Path("game"), text if "platformer" in machines else text.replace("const floats = true", "tick: pass")
    )
    add_sheet(folder, "hero")
    write(folder / "art/hero.toml", sheet)
    return folder


def warnings(cli):
    return "\n".join(each for each in cli("check game", None).output.splitlines() if "[hitbox]" in each)


@pytest.mark.parametrize(
    ("hero", "bat", "words"),
    [
        ("platformer", "uses platformer:\n    on struck: vx = 1", ""),
        ("platformer", "uses platformer:\n    tick: vx = 1", "no machine has an `on struck`"),
        ("platformer", "uses platformer:\n    event struck\n    on struck: vx = 1", "its own `event struck`"),
        ("platformer", "uses topdown:\n    on struck: vx = 1", "add `hitboxes`"),
        (BOTH, "uses topdown:\n    on struck: vx = 1", ""),
        ("steering", "uses topdown:\n    on struck: vx = 1", "add `uses hitboxes`"),
        (BOTH, f"uses {BOTH}:\n    event struck\n    on struck: vx = 1", "this hides"),
    ],
)
def test_check_warns_of_hitboxes_that_nothing_can_feel(cli, hero, bat, words):
    game(f"{HERO.format(hero)}machine bat {bat}\n")
    assert words in warnings(cli) if words else not warnings(cli)


@pytest.mark.parametrize(
    ("line", "warned"),
    [
        ("tick: vx = 1", True),
        ("var contact_damage = 1", False),
        ("tick: contact_damage = 1", False),
        ("on touch(other): strike(other)", False),
        ("on touch(other): send(struck(self), to=other)", False),
    ],
)
def test_check_warns_of_a_struck_that_nothing_can_cause(cli, line, warned):
    game(f"machine hero uses {BOTH}:\n    {line}\n{BAT.format('platformer')}", sheet=SHEET)
    assert ("`struck` never comes" in warnings(cli)) == warned


def test_check_warns_of_a_hit_landed_in_one_that_cannot_hit(cli):
    game(HERO.format(BOTH) + BAT.format(BOTH) + "    on hit_landed: vx = 1\n")
    assert "`bat` has no `hit` box" in warnings(cli)


@pytest.mark.parametrize(
    ("uses", "hint", "cured"),
    [
        ("", "`uses hitboxes`", " uses hitboxes"),
        (" uses steering", "add `hitboxes`", " uses steering, hitboxes"),
    ],
)
def test_the_hint_for_struck_leads_to_a_machine_that_is_hit(cli, uses, hint, cured):
    bat = "machine bat{}:\n    var x = 0, y = 0, width = 8, height = 12\n    on struck: print('ouch')\n"
    game(HERO.format("platformer") + bat.format(uses))
    output = cli("check game", 1).output
    assert hint in output and "event struck" not in output
    game(HERO.format("platformer") + bat.format(cured))
    assert cli("run game --headless --ticks 5").output.count("ouch") == 1


@pytest.mark.parametrize(
    ("kits", "given", "tick", "words"),
    [
        (BOTH, {"hero": ", team='red'", "bat": ", team='red'"}, 5, 'both were of the team "red"'),
        (BOTH, {"bat": ", intangible=true"}, 5, "`intangible`"),
        (BOTH, {}, 8, "had already hit it in this swing"),
        (BOTH, {"x": 45}, 5, "did not overlap bat 3: it was 3 pixels away"),
        (
            BOTH,
            {"hero": ", contact_damage=2", "bat": ", invulnerable_ticks=20", "x": 10},
            8,
            "was invulnerable, with 12 ticks to go",
        ),
        ("platformer", {}, 0, "`struck` comes on the next"),
        ("platformer", {}, 8, "had already hit it in this swing"),
        ("platformer", {"x": 45}, 8, "3 pixels away"),
    ],
)
def test_why_explains_a_missed_struck(cli, kits, given, tick, words):
    game(HERO.format(kits) + BAT.format(kits), **given)
    cli("run game --headless --ticks 10 --record run.recording")
    assert words in cli(f"why run.recording --tick {tick} --actor bat --state hurt").output
    if "away" not in words:
        assert words in cli(f"why run.recording --tick {tick} --actor bat").output


def test_why_blames_nothing_for_a_hit_that_landed(cli):
    game(HERO.format(BOTH) + BAT.format(BOTH), bat=", invulnerable_ticks=20")
    cli("run game --headless --ticks 10 --record run.recording")
    output = cli("why run.recording --tick 0 --actor bat").output
    assert "The event `struck` arrived" in output and "overlap" not in output


def test_the_overlay_shows_a_platformer_s_hitbox(cli):
    game(HERO.format("platformer") + BAT.format("platformer"), x=55)
    cli("run game --headless --ticks 3 --debug --screenshot boxes.png")
    image = Image.open("boxes.png").convert("RGB")
    zoom = image.width // 64
    assert image.getpixel((32 * zoom, 16 * zoom)) == (255, 70, 70)


def test_a_reload_neither_repeats_a_swing_nor_ends_invulnerability(cli):
    counts = "    var blows = 0, safe = false\n    on struck: blows += 1\n    tick: safe = invulnerable\n"
    folder = game(HERO.format(BOTH) + BAT.format(BOTH) + counts, bat=", invulnerable_ticks=10, hitstop=3")
    session = play(Session(GameRef(path=str(folder)).open()), 2)
    rewrite(folder / "machines/main.fsm", "after 2", "after 3")
    session = play(migrate(session, GameRef(path=str(folder)).open()), 5)
    (bat,) = actors(session, "bat")
    assert bat["safe"]
    play(session, 20)
    assert (bat["blows"], bat["safe"]) == (1, False)


def test_an_aseprite_slice_is_a_hitbox(cli):
    folder = game(HERO.format("platformer") + BAT.format("platformer") + "    on struck: print('ouch')\n")
    (folder / "art/hero.toml").unlink()
    slices = {"origin": {"x": 0, "y": 2, "w": 2, "h": 2}, "hit": {"x": 4, "y": 0, "w": 8, "h": 2}}
    export = {
        "frames": [{"frame": {"x": 0, "y": 0, "w": 12, "h": 4}, "duration": 100}],
        "meta": {
            "app": "https://www.aseprite.org/",
            "frameTags": [{"name": "cut", "from": 0, "to": 0}],
            "slices": [
                {"name": name, "keys": [{"frame": 0, "bounds": each}]} for name, each in slices.items()
            ],
        },
    }
    write(folder / "art/hero.json", json.dumps(export))
    assert cli("run game --headless --ticks 9").output.count("ouch") == 1
