import math

import pytest

from cavort.model.easing import CURVES
from tests.support import start, write

SHARES = [n / 200 for n in range(201)]


@pytest.mark.parametrize("name", CURVES)
def test_a_curve_runs_from_0_to_1_without_a_leap(name):
    curve = CURVES[name]
    assert [curve(each) for each in (-math.inf, -1.0, math.nan, 0.0, 1.0, 1e9)] == [0, 0, 0, 0, 1, 1]
    assert max(abs(curve(each + 0.005) - curve(each)) for each in SHARES) < 0.11


@pytest.mark.parametrize(
    ("name", "share", "way"),
    [
        ("in_sine", 2 / 3, 0.5),
        ("in_quad", 0.5, 1 / 4),
        ("out_cubic", 0.5, 7 / 8),
        ("in_out_quart", 0.25, 1 / 32),
        ("in_out_quint", 0.75, 63 / 64),
        ("in_expo", 0.5, 1 / 32),
        ("out_circ", 0.4, 0.8),
        ("out_back", 0.5, 1.0876975),
        ("in_out_back", 0.25, -0.0996818),
        ("out_elastic", 0.15, 1 + 2**-1.5),
        ("out_bounce", 1 / 2.75, 1),
        ("out_bounce", 1.5 / 2.75, 0.75),
        ("out_bounce", 2.25 / 2.75, 0.9375),
        ("out_bounce", 2.625 / 2.75, 0.984375),
    ],
)
def test_the_curves_have_their_usual_values(name, share, way):
    assert CURVES[name](share) == pytest.approx(way, abs=1e-6)


def test_a_machines_own_names_hide_the_new_words(tmp_path):
    text = """
        machine m:
            const half = ease_in_quad(0.5)
            var squash = 2, ambient = 3, view_zoom = 4, camera_arrived = 5, sum = 0
            def ease_out_quad(t) = t * 100
            tick: sum = half + squash + ambient + view_zoom + camera_arrived + ease_out_quad(1)
    """
    world, actor = start(tmp_path, text)
    world.step()
    assert actor["sum"] == 114.25


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("tick: x = ease_out_qaud(x)", "ease_out_quad"),
        ('tick: squash(2, 1, curve="out_bonce")', "out_bounce"),
        ('tick: camera_pan(2, 1, curve="liner")', "linear"),
        ('tick: set_blend("multipy")', "multiply"),
        ('draw: draw_box(x, 0, 1, 1, blend="scren")', "screen"),
    ],
)
def test_check_catches_a_misspelt_name(cli, tmp_path, line, meant):
    write(tmp_path / "m.fsm", f"machine m:\n    var x = 0\n    {line}\n")
    output = cli("check m.fsm", 1).output
    assert "m.fsm:3" in output and meant in output
