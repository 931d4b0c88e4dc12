"""A M.U.G.E.N character's actions, all playing at once. A click on a name shows one alone."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from cavort.assets.level import Point
from cavort.devtools.viewer.pan_zoom import BAR, INK, PANEL, SIZE, PanZoom
from cavort.mugen.files.air import Action
from cavort.mugen.files.sff_index import COSTUME
from cavort.mugen.viewer.action_thumbnails import (
    GAP,
    ROW,
    Framing,
    Thumbnail,
    Thumbnails,
    element_label,
    heading,
    legend,
)
from cavort.platform.backend import Surface, graphics
from cavort.platform.rect import Rect
from cavort.platform.render2d import font

_COLUMNS = 6
_CELL = (SIZE[0] - GAP) // _COLUMNS, 164
_WHOLE = SIZE[0] - GAP, SIZE[1] - 2 * BAR - ROW - GAP
_TICKS_A_SECOND = 60
# An action that stays on its last element rests this many ticks before it is shown again.
_REST = 40
_MOST_ENLARGED = 2


class ActionPage:
    """With `groups`, each action stands for a group of a bare sprite file."""

    hints = "Space: pause    , .: step    O: boxes    C: costume    Click a name: alone"

    def __init__(
        self, thumbnails: Thumbnails, actions: Sequence[Action], scale: float, groups: bool = False
    ) -> None:
        self._thumbnails, self._all, self._scale, self._groups = thumbnails, actions, scale, groups
        self._costumes = [number for group, number in thumbnails.sprites.palettes if group == COSTUME[0]]
        self._framing = cache(self._frame)
        self._marks, self._paused = True, False
        self._ticks, self._drawn_at = 0.0, 0
        self.alone: Action | None = None
        self.pan_zoom = self._overview = PanZoom(SIZE[0], -(-len(actions) // _COLUMNS) * _CELL[1] + ROW + GAP)
        self.pan_zoom.read_from_top()

    def press(self, key: str) -> None:
        self._marks ^= key == "o"
        self._paused ^= key == "space"
        if step := (key == "period") - (key == "comma"):
            self._paused, self._ticks = True, max(self._ticks + step, 0)
        if key == "c" and self._costumes:
            later = (number for number in self._costumes if number > self._thumbnails.costume)
            self._thumbnails.costume = next(later, self._costumes[0])

    def click(self, point: Point) -> None:
        x, y = self.pan_zoom.under(point)
        column, (row, below) = int(x - GAP) // _CELL[0], divmod(int(y - GAP - ROW), _CELL[1])
        # Only a name answers, since a drag to pan starts with a click too.
        if below > ROW:
            return
        if self.alone:
            self.alone, self.pan_zoom = None, self._overview
        elif 0 <= column < _COLUMNS and 0 <= row * _COLUMNS + column < len(self._all):
            self.alone, self._ticks = self._all[row * _COLUMNS + column], 0.0
            self.pan_zoom = PanZoom(SIZE[0], SIZE[1] - 2 * BAR)

    def draw(self, canvas: Surface, milliseconds: int) -> None:
        if not self._paused:
            self._ticks += (milliseconds - self._drawn_at) * _TICKS_A_SECOND / 1000
        self._drawn_at = milliseconds
        area = self.pan_zoom.area
        scene = graphics.create(area.size, opaque=True)
        graphics.fill(scene, PANEL)
        graphics.blit(scene, legend(f"Costume {self._thumbnails.costume}"), (GAP - area.x, 2 - area.y))
        for number, action in enumerate([self.alone] if self.alone else self._all):
            row, column = divmod(number, _COLUMNS)
            left, top = GAP + column * _CELL[0], GAP + ROW + row * _CELL[1]
            if area.clip(Rect(left, top, *(_WHOLE if self.alone else _CELL))):
                self._play(scene, action, left - area.x, top - area.y)
        self.pan_zoom.project(scene, canvas)

    def _frame(self, action: Action, alone: bool) -> Framing:
        width, height = _WHOLE if alone else _CELL
        scale = _MOST_ENLARGED if alone else self._scale
        return self._thumbnails.framing(action.elements, scale, (width - GAP, height - 2 * ROW - GAP))

    def _play(self, scene: Surface, action: Action, left: int, top: int) -> None:
        time = int(self._ticks) % (action.starts[-1] + _REST) if action.length < 0 else int(self._ticks)
        label = element_label(action, action.index_at(time))
        name = heading(action) if self.alone else f"Action {action.number}"
        if self._groups:
            name, label = f"Group {action.number}", label.split()[1]
        graphics.blit(scene, font.render(name, INK), (left, top))
        thumbnail = Thumbnail(action.shown_at(time), self._framing(action, bool(self.alone)), label)
        self._thumbnails.draw(scene, thumbnail, left, top + ROW + 1, self._marks)
