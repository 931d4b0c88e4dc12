"""A font's specimen: sentences in the scripts that it has, and its characters, as a game would draw them."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator

from cavort.assets.fonts import Font, GridFont
from cavort.base.text_direction import is_right_to_left
from cavort.devtools.viewer.pan_zoom import ACCENT, DIM, INK, PANEL
from cavort.devtools.viewer.picture_page import PicturePage
from cavort.platform.backend import Color, Surface, graphics
from cavort.platform.text.faces import Face
from cavort.platform.text.font_chain import BUILT_IN, FontChain
from cavort.platform.text.fonts import open_face
from cavort.platform.text.outline_face import OutlineFace

_WIDTH, _MARGIN = 384, 8
_OUTLINE = (96, 44, 110, 255)
_MOST_SHOWN = 512
_SENTENCES = (
    "Five quick wizards box the jumping gnome, 1234567890!",
    "Größe, déjà vu, mañana, żółć.",
    "Герой нашёл старый ключ.",
    "Ο ήρωας βρήκε το κλειδί.",
    "ゆうしゃは「ふるいカギ」をてにいれた。",
    "勇者は古い鍵を手に入れた。",
    "勇者找到了一把旧钥匙。",
    "용사가 낡은 열쇠를 찾았다.",
    "وجد البطل 3 مفاتيح.",
    "הגיבור מצא 3 מפתחות.",
    "नायक को पुरानी चाबी मिली।",
    "ผู้กล้าพบกุญแจเก่า",
)


class SpecimenPage(PicturePage):
    def __init__(self, picture: Surface) -> None:
        super().__init__(picture)
        self.hints = ""
        self.pan_zoom.read_from_top()


def specimen(font: Font, view: tuple[int, int]) -> Surface:
    """`view` is the size of its game, which decides on smoothing."""
    face = open_face(font, view)
    lines = [
        (chain, line, color, size, outline)
        for chain, text, color, size, outline in _paragraphs(font, face)
        for line in chain.wrap(text, _WIDTH - 2 * _MARGIN, size)
    ]
    height = sum(chain.line_height(size, line) + 1 for chain, line, _, size, _ in lines)
    page, top = graphics.create((_WIDTH, height + 2 * _MARGIN), opaque=True), _MARGIN
    graphics.fill(page, PANEL)
    for chain, line, color, size, outline in lines:
        x, align = (_WIDTH - _MARGIN, 1) if is_right_to_left(line) else (_MARGIN, 0)
        chain.draw(page, line, (x, top), color, align, size, outline)
        top += chain.line_height(size, line) + 1
    return page


def _paragraphs(font: Font, face: Face) -> Iterator[tuple[FontChain, str, Color, int, Color | None]]:
    chain = FontChain([face])
    candidates = font.corners if isinstance(font, GridFont) else map(chr, range(0x20000))
    characters = [each for each in candidates if unicodedata.category(each)[0] in "LNPS" and face.has(each)]
    sentences = [text for text in _SENTENCES if all(face.has(each) for each in text if each.isalpha())]
    sentences = sentences or ["".join(characters[:24])]
    yield FontChain([], [face]), font.path.name, ACCENT, 1, None
    yield BUILT_IN, f"{_kind(font, face)}, line height {chain.line_height()}", DIM, 1, None
    yield from ((chain, each, INK, 1, None) for each in sentences)
    yield BUILT_IN, "\nsize=2, with an outline", DIM, 1, None
    yield chain, sentences[0], INK, 2, _OUTLINE
    more = f", of which these are the first {_MOST_SHOWN}" * (len(characters) > _MOST_SHOWN)
    yield BUILT_IN, f"\n{len(characters):,} characters{more}", DIM, 1, None
    yield chain, " ".join(characters[:_MOST_SHOWN]), INK, 1, None


def _kind(font: Font, face: Face) -> str:
    if isinstance(font, GridFont):
        return f"A grid of {font.cell[0]} x {font.cell[1]}, baseline {face.ascent}"
    assert isinstance(face, OutlineFace)
    kind = f"A pixel font of size {face.native_size}" if face.native_size else "An outline font"
    return f"{kind}, drawn at size {face.size}, {'smooth' if face.smooth else 'not smooth'}"
