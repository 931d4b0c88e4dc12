"""Opens a M.U.G.E.N character or a bare `.sff` for `cavort view`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from cavort.base.diagnostics import OptionError, Span, load_error
from cavort.devtools.viewer.open_file import save_screenshot, show
from cavort.devtools.viewer.window import ViewerWindow
from cavort.mugen.files.air import Action, Element, read_actions
from cavort.mugen.files.definition import read_definition
from cavort.mugen.files.ini import read_sections
from cavort.mugen.files.paths import file_at
from cavort.mugen.files.sff import Sprites, read_sprites
from cavort.mugen.files.sff_index import COSTUME
from cavort.mugen.viewer import action_thumbnails
from cavort.mugen.viewer.action_page import ActionPage
from cavort.mugen.viewer.action_thumbnails import LARGE_THUMBNAIL, SMALL_THUMBNAIL, Thumbnails

_TICKS_A_SPRITE = 10


def view_character(path: Path, screenshot: Path | None, costume: int | None, listed: Sequence[str]) -> None:
    only = _ranges(listed)
    definition = read_definition(path)
    if definition.sprite is None:
        raise load_error(Span(str(definition.file)), "file", "the character's `sprite` file is missing")
    sprites = read_sprites(definition.sprite, definition.acts)
    thumbnails = _dressed(path, sprites, costume, definition.costumes)
    actions = _chosen(path, read_actions(read_sections(definition.anim), []).values(), only, "action")
    if not screenshot:
        show(
            path, ViewerWindow({definition.title: partial(ActionPage, thumbnails, actions, definition.scale)})
        )
        return
    files = definition.file, definition.sprite, definition.anim, *definition.acts.values()
    inputs = [path, *(Path(str(each)) for each in files)]
    if only:
        parts = [
            (action_thumbnails.heading(each), action_thumbnails.each_element(thumbnails, each))
            for each in actions
        ]
    else:
        parts = [("", action_thumbnails.overview(thumbnails, actions, definition.scale))]
    title = f"{definition.title}, costume {thumbnails.costume}"
    save_screenshot(action_thumbnails.contact_sheet(thumbnails, title, parts), screenshot, inputs)


def view_sff(path: Path, screenshot: Path | None, costume: int | None, listed: Sequence[str]) -> None:
    only = _ranges(listed)
    sprites = read_sprites(file_at(path))
    thumbnails = _dressed(path, sprites, costume, ())
    groups = (
        Action(group, tuple(Element(key, 0, 0, _TICKS_A_SPRITE, 0) for key in keys))
        for group, keys in groupby(sorted(sprites), itemgetter(0))
    )
    chosen = _chosen(path, groups, only, "group")
    if screenshot:
        part = action_thumbnails.each_sprite(thumbnails, chosen, LARGE_THUMBNAIL if only else SMALL_THUMBNAIL)
        save_screenshot(
            action_thumbnails.contact_sheet(thumbnails, path.name, [("", part)]), screenshot, [path]
        )
    else:
        show(path, ViewerWindow({path.name: partial(ActionPage, thumbnails, chosen, 1.0, groups=True)}))


def _ranges(listed: Sequence[str]) -> list[range]:
    ranges = []
    for part in listed:
        if not (found := re.fullmatch(r"([0-9]{1,10})(?:-([0-9]{1,10}))?", part)):
            raise OptionError("for --only, give numbers and ranges, such as 0,200-299")
        ranges.append(range(int(found[1]), int(found[2] or found[1]) + 1))
    return ranges


def _dressed(path: Path, sprites: Sprites, costume: int | None, preferred: Sequence[int]) -> Thumbnails:
    known = [number for group, number in sprites.palettes if group == COSTUME[0]] or [COSTUME[1]]
    if costume is None:
        costume = next((each for each in (*preferred, COSTUME[1]) if each in known), known[0])
    if costume not in known:
        message = f"there is no costume {costume}; it has {', '.join(map(str, known))}"
        raise load_error(Span(str(path)), "unknown-name", message)
    return Thumbnails(sprites, costume)


def _chosen(path: Path, actions: Iterable[Action], only: Sequence[range], what: str) -> list[Action]:
    chosen = [each for each in actions if not only or any(each.number in span for span in only)]
    if not chosen:
        raise load_error(Span(str(path)), "missing", f"there is no {'such ' if only else ''}{what}")
    return sorted(chosen, key=lambda each: each.number)
