"""A M.U.G.E.N character's actions as thumbnails, with their axes and boxes, and contact sheets of those."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from cavort.assets.file_types import MAX_IMAGE_PIXELS
from cavort.base.diagnostics import Span, load_error
from cavort.base.messages import counted
from cavort.devtools.viewer.pan_zoom import ACCENT, DIM, INK, PANEL, draw_checkerboard, label_row, mark_origin
from cavort.mugen.draw_commands import SffSprite, sprite_of_element
from cavort.mugen.files.air import Action, Element
from cavort.mugen.files.sff import Sprites, costume_remaps
from cavort.mugen.render.sprites import SffSpritePainter
from cavort.mugen.render.transform import SpriteTransform
from cavort.platform.backend import Surface, graphics
from cavort.platform.rect import Rect, area_of
from cavort.platform.render2d import font
from cavort.runtime.camera import Camera

GAP, ROW = 6, font.LINE_HEIGHT
HIT, HURT = (255, 79, 109), (92, 225, 255)
# The longest side of a thumbnail, among many and among few. Larger pictures are shrunk.
SMALL_THUMBNAIL, LARGE_THUMBNAIL = 160, 640
_MARGIN = 4
_SHEET_WIDTH = 1600
_FARTHEST = 1e6
_STILL = Camera()


class Framing(NamedTuple):
    """A thumbnail's size, where the axis is on it, and its pixels for each of the character's."""

    size: tuple[int, int]
    axis: tuple[int, int]
    scale: float


class Thumbnail(NamedTuple):
    element: Element
    framing: Framing
    label: str


class Thumbnails:
    def __init__(self, sprites: Sprites, costume: int) -> None:
        self.sprites, self.costume = sprites, costume
        self._painter = SffSpritePainter(graphics.create((0, 0)))

    def framing(self, elements: Iterable[Element], scale: float, room: tuple[int, int]) -> Framing:
        """One that holds all of these, at `scale` or as much less as it takes to fit the room."""
        boxes: list[Sequence[float]] = [(0, 0, 0, 0)]
        for each in elements:
            boxes += [*each.hit, *each.hurt]
            if each.sprite in self.sprites:
                shown = sprite_of_element(each, SffSprite(self.sprites, each.sprite, 0, 0, _STILL))
                shape = self.sprites.size(shown.key), self.sprites.axis(shown.key)
                left, top, right, bottom = SpriteTransform(*shape, *shown.scale, shown.angle).bounds()
                boxes.append((left + shown.x, top + shown.y, right + shown.x, bottom + shown.y))
        x, y = (max(min(box[side] for box in boxes), -_FARTHEST) for side in (0, 1))
        width, height = (min(max(box[side] for box in boxes), _FARTHEST) for side in (2, 3))
        width, height, rim = max(width - x, 1), max(height - y, 1), 2 * _MARGIN
        scale = min(scale, (room[0] - rim) / width, (room[1] - rim) / height)
        size = ceil(width * scale) + rim, ceil(height * scale) + rim
        return Framing(size, (round(_MARGIN - x * scale), round(_MARGIN - y * scale)), scale)

    def draw(self, target: Surface, thumbnail: Thumbnail, left: int, top: int, marks: bool = True) -> None:
        """Its label goes under it."""
        element, (size, axis, scale), label = thumbnail
        area, x, y = Rect(left, top, *size), left + axis[0], top + axis[1]
        draw_checkerboard(target, area)
        graphics.set_clip(target, area)
        self._painter.canvas, self._painter.view = target, area.clip(area_of(target))
        remaps = costume_remaps(self.costume)
        placed = SffSprite(self.sprites, element.sprite, x, y, _STILL, (scale, scale), remaps=remaps)
        self._painter.draw(sprite_of_element(element, placed))
        if marks:
            for color, boxes in ((HURT, element.hurt), (HIT, element.hit)):
                for box in boxes:
                    x1, y1, x2, y2 = (round(min(max(side, -_FARTHEST), _FARTHEST) * scale) for side in box)
                    outline = Rect(x + x1, y + y1, max(x2 - x1, 1), max(y2 - y1, 1))
                    graphics.rectangle(target, color, outline, filled=False)
            mark_origin(target, x, y)
        graphics.set_clip(target, None)
        missing = element.sprite[0] != -1 and element.sprite not in self.sprites
        graphics.blit(target, font.render(label, HIT if missing else DIM), (left, area.bottom + 1))


def legend(title: str) -> Surface:
    parts = (title[:80], INK), ("+ axis", ACCENT), ("Clsn1", HIT), ("Clsn2", HURT)
    return label_row([font.render(text, color) for text, color in parts], 2 * GAP)


def sprite_name(element: Element) -> str:
    return "{},{}".format(*element.sprite)


def element_label(action: Action, index: int) -> str:
    """Elements count from 1, as `AnimElem` does."""
    element = action.elements[index]
    return f"{index + 1}: {sprite_name(element)} for {'ever' if element.ticks == -1 else element.ticks}"


def heading(action: Action) -> str:
    length = counted(action.length, "tick")
    loop = f", then from element {action.loop_start + 1}" if action.loop_start else ""
    return f"Action {action.number}  ({'stays on its last element' if action.length < 0 else length + loop})"


def overview(thumbnails: Thumbnails, actions: Iterable[Action], scale: float) -> list[Thumbnail]:
    """One element of each: the first that hits, or else the first that shows a sprite."""
    chosen = []
    for action in actions:
        element = max(action.elements, key=lambda each: (bool(each.hit), each.sprite in thumbnails.sprites))
        framing = thumbnails.framing([element], scale, (SMALL_THUMBNAIL, SMALL_THUMBNAIL))
        chosen.append(Thumbnail(element, framing, str(action.number)))
    return chosen


def each_sprite(thumbnails: Thumbnails, groups: Iterable[Action], side: int) -> list[Thumbnail]:
    elements = (element for group in groups for element in group.elements)
    return [
        Thumbnail(each, thumbnails.framing([each], 1, (side, side)), sprite_name(each)) for each in elements
    ]


def each_element(thumbnails: Thumbnails, action: Action) -> list[Thumbnail]:
    framing = thumbnails.framing(action.elements, 1, (LARGE_THUMBNAIL, LARGE_THUMBNAIL))
    return [Thumbnail(each, framing, element_label(action, at)) for at, each in enumerate(action.elements)]


def contact_sheet(
    thumbnails: Thumbnails, title: str, parts: Sequence[tuple[str, Sequence[Thumbnail]]]
) -> Surface:
    """Each part's thumbnails in rows, under its heading if it has one."""
    key = legend(title)
    labels: list[tuple[Surface, int]] = [(key, GAP)]
    placed: list[tuple[Thumbnail, int, int]] = []
    width, bottom = key.width + GAP, ROW + 2 * GAP
    for text, part in parts:
        if text:
            labels.append((font.render(text, INK), bottom))
            width, bottom = max(width, labels[-1][0].width + 2 * GAP), bottom + ROW + 2
        left, top = GAP, bottom
        for thumbnail in part:
            across = max(thumbnail.framing.size[0], font.measure(thumbnail.label)[0]) + GAP
            if left + across > _SHEET_WIDTH:
                left, top = GAP, bottom
            placed.append((thumbnail, left, top))
            left += across
            width, bottom = max(width, left), max(bottom, top + thumbnail.framing.size[1] + ROW + GAP)
            if width * bottom > MAX_IMAGE_PIXELS:
                message = (
                    f"the sheet would pass the limit of {MAX_IMAGE_PIXELS:,} pixels; choose fewer with --only"
                )
                raise load_error(Span(thumbnails.sprites.name), "limit", message)
    picture = graphics.create((width, bottom), opaque=True)
    graphics.fill(picture, PANEL)
    graphics.blit_all(picture, [(label, (GAP, top)) for label, top in labels])
    for thumbnail, left, top in placed:
        thumbnails.draw(picture, thumbnail, left, top)
    return picture
