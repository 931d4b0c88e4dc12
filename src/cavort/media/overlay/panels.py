"""The overlay's picture: the game, an actor's states and values, the answer, and the timeline."""

from __future__ import annotations

from collections.abc import Sequence

import pygame
from pygame import Rect

from cavort.media.overlay.page import Band, Page, Sentence, StateRow
from cavort.media.overlay.pen import (
    BLUE,
    BRIGHT,
    FAINT,
    GREEN,
    GROUND,
    PANEL,
    RAISED,
    RED,
    ROW,
    TEXT,
    YELLOW,
    Pen,
    hue_of,
    width_of,
    wrapped,
)

_GAP, _TITLES = 5, 56
_STATE_BAND, _INPUT_BAND, _BANDS = 14, 10, 76
_INKS = {"verdict": BRIGHT, "source": BLUE, "mark": RED, "note": TEXT}
_HINT = "Pause, and click a state to ask why the actor went there, or why not. Click its dot to stop there."


class Panels:
    def __init__(self) -> None:
        self.scrolls: dict[str, int] = {}  # rows, by the list
        self.lists: dict[str, Rect] = {}
        self._focus: object = None

    def draw(self, pen: Pen, page: Page, picture: pygame.Surface) -> Rect:
        """Gives where the game's picture is."""
        width, height = pen.canvas.size
        pen.canvas.fill(GROUND)
        bands = max(
            sum(_INPUT_BAND + 1 if each.is_input else _STATE_BAND + 1 for each in page.bands), _BANDS - 30
        )
        foot = Rect(_GAP, 0, width - 2 * _GAP, max(bands + 36, _BANDS + 6))
        foot.bottom = height - _GAP
        side = Rect(0, _GAP, min(max(width * 3 // 10, 220), 340), foot.top - 2 * _GAP)
        side.right = width - _GAP
        answer = Rect(_GAP, 0, side.left - 2 * _GAP, ROW * min(max(height // 64, 6), 11) + 6)
        answer.bottom = side.bottom
        self._timeline(pen, page, foot)
        self._side(pen, page, side)
        self._answer(pen, page.answer, answer)
        return _game(pen, page, picture, Rect(_GAP, _GAP, answer.width, answer.top - 2 * _GAP))

    def _window(self, name: str, area: Rect, count: int) -> range:
        """The rows of a list that are in sight."""
        room = max(area.height // ROW, 1)
        first = self.scrolls[name] = max(min(self.scrolls.get(name, 0), count - room), 0)
        self.lists[name] = area
        return range(first, min(first + room, count))

    def _side(self, pen: Pen, page: Page, area: Rect) -> None:
        pen.box(area, PANEL, 4)
        left = pen.button("Tab", "", area.left + 4, area.top + 4, ("actor", 1))
        pen.text(page.title, left + 2, area.top + 5, BRIGHT, area.right - left - 6)
        entries = min(len(page.entries), max(area.height // (6 * ROW), 2))
        lists = Rect(area.left + 4, area.top + ROW + 12, area.width - 8, 0)
        lists.height = area.bottom - lists.top - 2 * ROW * max(entries, min(area.height // (6 * ROW), 6)) - 10
        states = Rect(lists.topleft, (lists.width // 2 - 4, lists.height))
        values = Rect(states.right + 8, lists.top, states.width, lists.height)
        self._states(pen, page.title, page.states, states)
        for row, at in enumerate(self._window("values", values, len(page.values))):
            (name, value), y = page.values[at], values.top + row * ROW
            end = pen.text(
                name, values.left, y, YELLOW if name.startswith("on ") else FAINT, values.width - 24
            )
            start = max(values.right - width_of(value), end + 5)
            pen.text(value, start, y, TEXT, values.right - start)
        pen.box(Rect(lists.left, lists.bottom + 2, lists.width, 1), RAISED)
        for row, entry in enumerate(page.entries[:entries]):
            y = lists.bottom + 6 + 2 * ROW * row
            end = pen.text(str(entry.tick), lists.left, y, YELLOW if entry.tick == page.tick else FAINT)
            pen.text(entry.text, end + 6, y, TEXT, lists.right - end - 6)
            pen.text(entry.source, lists.left + 8, y + ROW - 1, FAINT, lists.width - 8)
            pen.offers(Rect(lists.left, y, lists.width, 2 * ROW), ("go to", entry.tick))

    def _states(self, pen: Pen, title: str, rows: Sequence[StateRow], area: Rect) -> None:
        marked = [at for at, row in enumerate(rows) if row.asked] or [
            at for at, row in enumerate(rows) if row.active
        ]
        if marked and (title, marked[-1]) != self._focus:
            self._focus = title, marked[-1]
            if marked[-1] not in self._window("states", area, len(rows)):
                self.scrolls["states"] = marked[-1] - area.height // ROW // 2
        for number, at in enumerate(self._window("states", area, len(rows))):
            row, line = rows[at], Rect(area.left + 12, area.top + number * ROW, area.width - 12, ROW)
            if row.active:
                pen.box(line, (38, 78, 54), 3)
            if row.asked:
                pygame.draw.rect(pen.canvas, YELLOW, line, 1, border_radius=3)
            left = line.left + 3 + 7 * min(row.depth, 6)
            pen.text(row.name, left, line.top, GREEN if row.active else TEXT, line.right - left - 2)
            pygame.draw.circle(
                pen.canvas, RED if row.breaks else RAISED, (area.left + 5, line.centery), 3 + row.breaks
            )
            pen.offers(line, ("ask", row.name))
            pen.offers(Rect(area.left, line.top, 12, ROW), ("break", row.name))

    def _answer(self, pen: Pen, answer: Sequence[Sentence], area: Rect) -> None:
        pen.box(area, PANEL, 4)
        area = area.inflate(-12, -6)
        rows = _laid_out(answer, area.width) or [
            (line, "hint", 0, None) for line in wrapped(_HINT, area.width)
        ]
        shown = self._window("answer", area, len(rows))
        for number, at in enumerate(shown):
            text, kind, indent, underline = rows[at]
            y = area.top + number * ROW
            pen.text(text, area.left + indent, y, _INKS.get(kind, FAINT), area.width - indent)
            if underline:
                pen.box(Rect(area.left + underline[0], y - 2, underline[1] - underline[0], 2).clip(area), RED)
        if shown.stop < len(rows):
            pen.text("more...", area.right - width_of("more..."), area.bottom - ROW, YELLOW)

    def _timeline(self, pen: Pen, page: Page, area: Rect) -> None:
        pen.box(area, PANEL, 4)
        x, y = area.left + 4, area.top + 4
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
        whole = Rect(area.left + _TITLES, y + ROW + 7, area.width - _TITLES - 8, 5)
        track = Rect(whole.left, whole.bottom + 4, whole.width, area.bottom - whole.bottom - 7)
        share = whole.width / max(page.end, page.ticks.stop)
        pen.box(whole, GROUND, 2)
        pen.box(
            Rect(whole.left + page.ticks.start * share, whole.top, max(len(page.ticks) * share, 3), 5),
            FAINT,
            2,
        )
        pen.box(track, GROUND)
        top = track.top
        for band in page.bands:
            top = _band(
                pen,
                band,
                page.ticks,
                Rect(track.left, top, track.width, _INPUT_BAND if band.is_input else _STATE_BAND),
            )
        now = track.left + round((page.tick + 0.5 - page.ticks.start) * track.width / len(page.ticks))
        pen.box(Rect(now - 1, track.top - 3, 2, track.height + 4), BRIGHT)
        last = max(page.end, page.ticks.stop)
        pen.hotspots.append((whole.inflate(0, 4), lambda x, _: ("go to", int(x * last)), True))
        pen.hotspots.append(
            (track, lambda x, _: ("go to", page.ticks.start + int(x * len(page.ticks))), True)
        )


def _band(pen: Pen, band: Band, ticks: range, area: Rect) -> int:
    pen.text(band.title, area.left - _TITLES + 6, area.centery - 7, FAINT, _TITLES - 8)
    scale = area.width / len(ticks)
    for first, end, name in band.stretches:
        left, right = (area.left + round((each - ticks.start) * scale) for each in (first, end))
        box = Rect(left, area.top, max(right - left - 1, 1), area.height)
        pen.box(box.inflate(0, -2) if band.is_input else box, YELLOW if band.is_input else hue_of(name))
        if not band.is_input and box.width > 14:
            pen.text(name, left + 2, area.top, GROUND, box.width - 3)
    return area.bottom + 1


def _laid_out(answer: Sequence[Sentence], width: int) -> list[tuple[str, str, int, tuple[int, int] | None]]:
    """Rows, each with its kind, its indent, and what it underlines in the row above."""
    rows: list[tuple[str, str, int, tuple[int, int] | None]] = []
    source, shift = "", 0
    for at, (text, kind, span) in enumerate(answer):
        if kind == "source":
            source, marked = text, next((each.span for each in answer[at + 1 : at + 2] if each.span), (0, 0))
            # A line that is too long is moved left, to show what is marked.
            shift = max(width_of(text[: marked[1]]) - width, 0)
            cut = next(n for n in range(len(text) + 1) if width_of(text[:n]) >= shift) if shift else 0
            shift = width_of(text[:cut])
            rows.append((text[cut:], kind, 0, None))
        elif kind == "mark" and span:
            left, right = (width_of(source[:column] + "|") - width_of("|") - shift for column in span)
            words = text.lstrip(" ^")
            indent = max(min(left, width - width_of(words)), 0)
            lines = wrapped(words, width - indent)
            rows += [(line, kind, indent, None if n else (left, right - 1)) for n, line in enumerate(lines)]
        else:
            rows += [(line, kind, 0, None) for line in wrapped(text, width)]
    return rows


def _game(pen: Pen, page: Page, picture: pygame.Surface, room: Rect) -> Rect:
    scale = min(room.width / picture.width, room.height / picture.height)
    scale = int(scale) if scale >= 2 else scale
    area = Rect(0, 0, max(picture.width * scale, 1), max(picture.height * scale, 1))
    area.center = room.center
    resize = pygame.transform.scale if scale % 1 == 0 else pygame.transform.smoothscale
    pen.canvas.blit(resize(picture, area.size), area)
    if page.marker and all(0.0 <= each <= 1.0 for each in page.marker):
        x, y = area.left + page.marker[0] * area.width, area.top + page.marker[1] * area.height + 3
        for color, size in ((GROUND, 7), (YELLOW, 5)):
            pygame.draw.polygon(
                pen.canvas, color, ((x, y + 5 - size), (x - size, y + size + 2), (x + size, y + size + 2))
            )
    pen.hotspots.append((area, lambda x, y: ("pick", (x, y)), False))
    return area


def draw_banner(pen: Pen, area: Rect, trouble: str, news: str) -> None:
    """Over the game's picture: a mistake that stays, or news that passes."""
    lines = [each for each in trouble.split("\n") if each.strip(" ^")]
    rows = list(wrapped("\n".join(lines) or news, area.width - 20))
    most = max(area.height * 2 // 3 // ROW, 2)
    rows = rows if len(rows) <= most else [*rows[: most - 1], rows[-1]]
    box = Rect(area.left + 4, 0, max(map(width_of, rows)) + 12, ROW * len(rows) + 6)
    box.bottom = area.bottom - 4
    pen.box(box, (84, 22, 34) if trouble else PANEL, 4)
    for number, row in enumerate(rows):
        pen.text(row, box.left + 6, box.top + 2 + number * ROW, BRIGHT if trouble else GREEN)
