from itertools import pairwise

import pytest

from cavort.platform.backend import graphics
from cavort.platform.render2d.painter import Painter
from cavort.runtime.draw_list import compose
from cavort.session.room_preloader import RoomPreloader
from tests.kits.rooms.worlds import HALL, HERO, Play, room, screen, thing

RED, BLUE, HERO_COLOR, RAT_COLOR = (200, 0, 0), (0, 0, 200), (255, 0, 255), (0, 255, 0)
PAUSE = "        when pressed(back) -> push paused\n    state paused:\n        when pressed(back) -> pop\n"
RAT = 'machine rat:\n    var x = 0, y = 0\n    draw: draw_box(x, 68, 4, 4, "#00ff00")\n'


def world(tmp_path, transition, hero=HERO):
    a = room("A", 0, 0, HALL, thing("Hero", 150, 80), thing("Rat", 120, 80), color="#c80000")
    machines = screen(f'"world/A", travellers=hero, {transition}', PAUSE) + hero + RAT
    play = Play(tmp_path, machines, a, room("B", 160, 0, HALL, color="#0000c8"))
    play.painter = Painter(play.world.sim.assets)
    return play


def row(play, y=70):
    picture = play.painter.paint(compose(play.world.sim), play.world.tick)
    pixels = graphics.to_bytes(picture, "RGB")[y * 480 : (y + 1) * 480]
    return [tuple(pixels[at : at + 3]) for at in range(0, 480, 3)]


def test_after_a_cut_the_first_frame_is_the_new_rooms(tmp_path):
    play = world(tmp_path, 'transition="cut"').until_room_changes("right")
    assert row(play) == [HERO_COLOR] * 6 + [BLUE] * 154


def test_a_slide_shows_both_rooms_with_everyone_in_place(tmp_path):
    play, seams = world(tmp_path, 'transition="slide"').until_room_changes("right"), []
    for _ in range(22):
        seams.append(seam := row(play, 5).count(RED))
        expected = [RED] * seam + [BLUE] * (160 - seam)
        for color, left, width in ((RAT_COLOR, seam - 40, 4), (HERO_COLOR, seam + play.at[0] - 6, 12)):
            expected = [color if left <= x < left + width else each for x, each in enumerate(expected)]
        assert row(play) == expected
        play.run(1, "right")
    assert seams == sorted(seams, reverse=True) and seams[0] > 145 and seams[-2] == 0 and len({*seams}) > 18


def test_turning_back_slides_back_without_a_leap(tmp_path):
    play, seams = world(tmp_path, 'transition="slide"').until_room_changes("right").run(3, "right"), []
    for _ in range(30):
        seams.append(row(play.run(1, "left"), 5).count(RED))
    assert play.entered == ["A", "B", "A"] and seams[-1] == 160
    assert max(abs(a - b) for a, b in pairwise(seams)) <= 11


def test_a_fade_darkens_the_old_room_and_brightens_the_new(tmp_path):
    play, colors = world(tmp_path, 'transition="fade"').until_room_changes("right"), []
    for _ in range(21):
        colors.append(row(play, 5)[0])
        play.run(1)
    reds, blues = [each[0] for each in colors], [each[2] for each in colors]
    assert reds == sorted(reds, reverse=True) and blues == sorted(blues)
    assert reds[0] > 170 and colors[9] == colors[10] == (0, 0, 0) and colors[-1] == BLUE


@pytest.mark.parametrize(
    "hero", [HERO, HERO.replace("camera_follow()", 'camera_follow(); camera_zoom(2, 0); ambient("gray")')]
)
@pytest.mark.parametrize("transition", ["slide", "fade"])
def test_a_pause_holds_the_picture_and_a_rewind_repeats_it(tmp_path, transition, hero):
    play = world(tmp_path, f'transition="{transition}"', hero)
    start = play.world.snapshot()
    frames = [(row(play.run(1, "right")), play.world.snapshot()) for _ in range(28)]
    play.world.restore(start)
    assert [row(play.run(1, "right")) for _ in range(9)] == [each for each, _ in frames[:9]]
    paused = row(play.run(1, "back"))
    assert row(play.run(7)) == paused
    for frame, snapshot in reversed(frames):
        play.world.restore(snapshot)
        assert row(play) == frame


def test_preparing_the_next_room_changes_neither_the_run_nor_the_picture(tmp_path):
    plain, prepared = (world(tmp_path, 'transition="slide"') for _ in range(2))
    preloader = RoomPreloader(prepared.painter)
    for _ in range(30):
        preloader.advance(prepared.world.sim)
        assert row(prepared.run(1, "right")) == row(plain.run(1, "right"))
    assert prepared.world.checksum() == plain.world.checksum()


def test_play_goes_on_unless_it_is_held(tmp_path):
    def x_after(transition):
        return world(tmp_path, transition).until_room_changes("right").run(25, "right").at[0]

    assert [x_after(f'transition="{each}"') for each in ("cut", "slide", "fade")] == [50] * 3
    assert x_after('transition="slide", hold=true') == 10


def test_the_camera_still_follows_and_particles_fly_on(tmp_path):
    hero = HERO + "    tick:\n        if x == 156: particles(x, y - 40, 1, speed=0, gravity=0)\n"
    wide = " ".join(each * 3 for each in HALL.split())
    play = Play(
        tmp_path, screen() + hero, room("A", 0, 0, HALL, thing("Hero", 150, 80)), room("B", 160, 0, wide)
    )
    scene = play.run(105, "right").hero.scene
    assert scene.camera.left == 200 - 80 - 16
    play = Play(tmp_path).until_room_changes("right")
    assert [each.x for each in play.hero.scene.bursts] == [-4]


@pytest.mark.parametrize("effect", ["shake(4, 60)", "camera_zoom(2, 0); shake(4, 60)"])
def test_a_shaking_slide_leaves_no_gap_in_the_floor(tmp_path, effect):
    play = world(
        tmp_path, 'transition="slide"', HERO.replace("camera_follow()", f"camera_follow(); {effect}")
    )
    play.until_room_changes("right")
    for _ in range(18):
        assert {*row(play, 88)[5:-5]} == {(139, 155, 180)}
        play.run(1, "right")
