"""The overlay's buttons, and its timeline of states and inputs."""

from __future__ import annotations

from cavort.devtools.debugger.ui.view_state import Band, ViewState
from cavort.devtools.debugger.ui.widgets import (
    BRIGHT,
    FAINT,
    GROUND,
    PANEL,
    ROW,
    YELLOW,
    Gui,
    hue_of,
    width_of,
)
from cavort.platform.rect import Rect

_TITLES, _STATE_BAND, _INPUT_BAND, _LEAST = 56, 14, 10, 46


def timeline_height(view_state: ViewState) -> int:
    bands = sum(1 + (_INPUT_BAND if each.is_input else _STATE_BAND) for each in view_state.bands)
    return max(bands, _LEAST) + 36


def draw_timeline(gui: Gui, view_state: ViewState, area: Rect) -> None:
    gui.box(area, PANEL, 4)
    x, y = area.x + 4, area.y + 4
    x = gui.button(
        "F2", "play" if view_state.paused else "pause", x, y, ("play", None), not view_state.paused
    )
    x = gui.button("<", "", x, y, ("step", -1))
    x = gui.button(">", "", x, y, ("step", 1))
    x = gui.button("PgUp", "last change", x, y, ("change", -1))
    x = gui.button("F3", f"speed {view_state.speed:g}", x, y, ("slow", None), view_state.speed < 1.0)
    x = gui.button("F5", "again", x, y, ("again", None))
    x = gui.button("Enter", "resume here", x, y, ("take over", None))
    x = gui.button("F1", "close", x, y, ("switch", None))
    clock = f"tick {max(view_state.tick, 0):,} of {max(view_state.end - 1, 0):,}"
    gui.text(clock, max(area.right - 6 - width_of(clock), x), y + 1, BRIGHT)
    whole = Rect(area.x + _TITLES, y + ROW + 7, area.width - _TITLES - 8, 5)
    track = Rect(whole.x, whole.bottom + 4, whole.width, area.bottom - whole.bottom - 7)
    share = whole.width / max(view_state.end, view_state.ticks.stop)
    gui.box(whole, GROUND, 2)
    gui.box(
        Rect(
            int(whole.x + view_state.ticks.start * share),
            whole.y,
            max(int(len(view_state.ticks) * share), 3),
            5,
        ),
        FAINT,
        2,
    )
    gui.box(track, GROUND)
    top = track.y
    for band in view_state.bands:
        top = _band(
            gui,
            band,
            view_state.ticks,
            Rect(track.x, top, track.width, _INPUT_BAND if band.is_input else _STATE_BAND),
        )
    now = track.x + round(
        (view_state.tick + 0.5 - view_state.ticks.start) * track.width / len(view_state.ticks)
    )
    gui.box(Rect(now - 1, track.y - 3, 2, track.height + 4), BRIGHT)
    last = max(view_state.end, view_state.ticks.stop)
    gui.hotspots.append((whole.grow(0, 2), lambda x, _: ("go to", int(x * last)), True))
    gui.hotspots.append(
        (track, lambda x, _: ("go to", view_state.ticks.start + int(x * len(view_state.ticks))), True)
    )


def _band(gui: Gui, band: Band, ticks: range, area: Rect) -> int:
    gui.text(band.title, area.x - _TITLES + 6, area.center[1] - 7, FAINT, _TITLES - 8)
    scale = area.width / len(ticks)
    for first, end, name in band.stretches:
        left, right = (area.x + round((each - ticks.start) * scale) for each in (first, end))
        box = Rect(left, area.y, max(right - left - 1, 1), area.height)
        gui.box(box.grow(0, -1) if band.is_input else box, YELLOW if band.is_input else hue_of(name))
        if not band.is_input and box.width > 14:
            gui.text(name, left + 2, area.y, GROUND, box.width - 3)
    return area.bottom + 1
