"""A stage's files, as a machine that a ring can spawn."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cavort.kits.fight.members import Arena
from cavort.machine.build import build_program
from cavort.machine.findings import Finding, LoadError, Place, in_file_order, refusal
from cavort.machine.vocabulary import Kit, Vocabulary
from cavort.mugen.files.air import read_actions
from cavort.mugen.files.source import File, Tree, Zip, file_at
from cavort.mugen.files.text import Text, read_sections, warning
from cavort.mugen.stage.controls import read_controls
from cavort.mugen.stage.layers import Layer, read_layers
from cavort.mugen.stage.settings import read_arena, read_shadow, read_space
from cavort.world.library import Assets, Library, Machine

# So many `.def` files of a zip or folder are looked into for a stage.
MAX_CANDIDATES = 16


@dataclass(frozen=True, eq=False)
class Stage:
    name: str  # that of its machine
    title: str
    author: str
    view: tuple[int, int]
    detail: float  # its own pixels for each of the ring's
    arena: Arena
    music: Path | None
    findings: list[Finding]
    machine: Machine


def is_stage(path: Path) -> bool:
    try:
        _find(path)
    except LoadError:
        return False
    return True


def open_stage(path: Path) -> Stage:
    """From a `.def` file, or a zip or folder that holds one."""
    file, text = _find(path)
    findings = list(text.findings)
    space, actions = read_space(text), read_actions(text, findings)
    by_section = read_layers(text, actions, findings)
    layers = list(by_section.values())
    controls = read_controls(text, layers, actions, findings)
    link = _floor_link(text, layers, findings)
    arena = read_arena(text, space, link.start[1] * space.stretch[1] if link else 0.0)
    info = text.section("info")
    called = info.word("name", file.stem)
    title, author = info.word("displayname") or called, info.word("author")
    slots = {
        "arena": arena,
        "ring": None,
        "info": (called, title, author),
        "shadow": read_shadow(text, space),
    }
    kit = Kit("scenery", slots=slots)
    name = "stage_" + re.sub("[^a-z0-9]+", "_", file.stem.lower()).strip("_")[:40]
    program = build_program(
        f"machine {name} uses scenery: pass\n", str(file), Vocabulary({}, {kit.name: kit})
    )
    machine = Library(program, Assets(view=space.view)).machines[name]
    detail = 1 / max(map(abs, space.scale))
    music = _music(file, text, findings)
    return Stage(name, title, author, space.view, detail, arena, music, in_file_order(findings), machine)


def _find(path: Path) -> tuple[File, Text]:
    if not path.exists():
        raise refusal(Place(str(path)), "file", "there is no such file or folder")
    if path.is_dir():
        files = [file_at(path / each.steps[0]) for each in Tree(path).files(".def")]
    elif path.suffix.lower() == ".zip":
        files = Zip(path).files(".def")
    else:
        files = [file_at(path)] if path.suffix.lower() == ".def" else []
    # Beside a stage lie its variants, so the one that is named after the whole comes first.
    files.sort(key=lambda file: file.stem.casefold() != path.stem.casefold())
    failure = None
    for file in files[:MAX_CANDIDATES]:
        try:
            text = read_sections(file)
        except LoadError as error:
            failure = failure or error
            continue
        if text.section("bgdef").line and text.section("stageinfo", "camera").line:
            return file, text
    message = "there is no stage here: a .def file with the groups [StageInfo] and [BGDef]"
    raise failure or refusal(Place(str(path)), "missing", message)


def _floor_link(text: Text, layers: list[Layer], findings: list[Finding]) -> Layer | None:
    info = text.section("stageinfo")
    if (wanted := int(info.number("zoffsetlink", -1))) < 0:
        return None
    if (link := next((each for each in layers if each.id == wanted), None)) is None:
        findings.append(
            warning(info.place_of("zoffsetlink"), "missing", f"no background has the id {wanted}")
        )
    return link


def _music(file: File, text: Text, findings: list[Finding]) -> Path | None:
    return None
