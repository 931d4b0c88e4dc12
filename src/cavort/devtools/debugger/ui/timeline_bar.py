"""The overlay's buttons, and its timeline of states and inputs."""

from __future__ import annotations

from cavort.devtools.debugger.ui.view_state import Band, Page
from cavort.devtools.debugger.ui.widgets import (
    BRIGHT,
    FAINT,
    GROUND,
    PANEL,
    ROW,
    YELLOW,
    Pen,
    hue_of,
    width_of,
)
from cavort.platform.rect import Rect

_TITLES, _STATE_BAND, _INPUT_BAND, _LEAST = 56, 14, 10, 46


def timeline_height(page: Page) -> int:
    bands = sum(1 + (_INPUT_BAND if each.is_input else _STATE_BAND) for each in page.bands)
    return max(bands, _LEAST) + 36


def draw_timeline(pen: Pen, page: Page, area: Rect) -> None:
    pen.box(area, PANEL, 4)
    x, y = area.x + 4, area.y + 4
    x = pen.button("F2", "play" if page.paused else "pause", x, y, ("play", None), not page.paused)
    x = pen.button("<", "", x, y, ("step", -1))
    x = pen.button(">", "", x, y, ("step", 1))
    x = pen.button("PgUp", "last change", x, y, ("change", -1))
    x = pen.button("F3", f"speed {page.speed:g}", x, y, ("slow", None), page.speed < 1.0)
    x = pen.button("F5", "again", x, y, ("again", None))
    x = pen.button("Enter", "resume here", x, y, ("take over", None))
    x = pen.button("F1", "close", x, y, ("switch", None))
    clock = f"tick {max(page.tick, 0):,} of {max(page.end - 1, 0):,}"
    pen.text(clock, max(area.right - 6 - width_of(clock), x), y + 1, BRIGHT)
    whole = Rect(area.x + _TITLES, y + ROW + 7, area.width - _TITLES - 8, 5)
    track = Rect(whole.x, whole.bottom + 4, whole.width, area.bottom - whole.bottom - 7)
    share = whole.width / max(page.end, page.ticks.stop)
    pen.box(whole, GROUND, 2)
    pen.box(
        Rect(int(whole.x + page.ticks.start * share), whole.y, max(int(len(page.ticks) * share), 3), 5),
        FAINT,
        2,
    )
    pen.box(track, GROUND)
    top = track.y
    for band in page.bands:
        top = _band(
            pen,
            band,
            page.ticks,
            Rect(track.x, top, track.width, _INPUT_BAND if band.is_input else _STATE_BAND),
        )
    now = track.x + round((page.tick + 0.5 - page.ticks.start) * track.width / len(page.ticks))
    pen.box(Rect(now - 1, track.y - 3, 2, track.height + 4), BRIGHT)
    last = max(page.end, page.ticks.stop)
    pen.hotspots.append((whole.grow(0, 2), lambda x, _: ("go to", int(x * last)), True))
    pen.hotspots.append((track, lambda x, _: ("go to", page.ticks.start + int(x * len(page.ticks))), True))


def _band(pen: Pen, band: Band, ticks: range, area: Rect) -> int:
    pen.text(band.title, area.x - _TITLES + 6, area.center[1] - 7, FAINT, _TITLES - 8)
    scale = area.width / len(ticks)
    for first, end, name in band.stretches:
        left, right = (area.x + round((each - ticks.start) * scale) for each in (first, end))
        box = Rect(left, area.y, max(right - left - 1, 1), area.height)
        pen.box(box.grow(0, -1) if band.is_input else box, YELLOW if band.is_input else hue_of(name))
        if not band.is_input and box.width > 14:
            pen.text(name, left + 2, area.y, GROUND, box.width - 3)
    return area.bottom + 1
