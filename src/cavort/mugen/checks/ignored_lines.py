"""Lines that M.U.G.E.N passes over, and that were probably meant to count."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from cavort.base.diagnostics import Diagnostic, Span, did_you_mean, warning
from cavort.mugen.character import Character
from cavort.mugen.checks.deduplicate import STYLE
from cavort.mugen.checks.parameters import check_settings, check_words
from cavort.mugen.controllers.registry import ControllerKind
from cavort.mugen.files.ini import IniFile, Section
from cavort.mugen.language.statedefs import Controller, unknown_keys

_SETTINGS = ("data", "size", "velocity", "movement", "command", "remap", "defaults")
_OTHER_GROUPS = re.compile(r"state|begin action\s*-?[0-9]|(.*\.)?quotes$")
_WORD = re.compile("[A-Za-z0-9]")
_NAME = re.compile(r"[a-z][a-z0-9_.() !]{0,40}")


def check_lines(character: Character) -> Iterator[Diagnostic]:
    yield from _graded(character.diagnostics)
    yield from check_settings(character.definition.text)
    for text in character.texts:
        if not text.sections and text.file != str(character.definition.file):
            yield warning(Span(text.file), "empty", "this file holds no `[group]`, so it adds nothing")
        yield from text.diagnostics
        yield from check_settings(text)
        yield from _groups(text)
    for statedef in character.statedefs.values():
        for controller in (statedef.entry, *statedef.controllers):
            # `type = Null` is how a controller is switched off, with all its lines left in place.
            if controller.kind.name != "Null":
                yield from _controller(controller, bool(character.definition.version))
        yield from statedef.diagnostics


def _graded(diagnostics: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    """A ruling or a remark that lacks its `;` does no harm."""
    for each in diagnostics:
        idle = each.code == "ignored" and not _WORD.search(each.span.text.partition(";")[0])
        yield replace(each, code=STYLE) if idle else each


def _groups(text: IniFile) -> Iterator[Diagnostic]:
    for section in text.sections:
        if section.name in _SETTINGS:
            yield from _graded(section.ignored_lines())
            yield from _empty(section, ("command", *"abcxyzs"))
        elif section.lines and not _OTHER_GROUPS.match(section.name):
            message = f"there is no group `[{section.name[:40]}]`, so its lines are ignored"
            yield warning(section.span, "ignored", message)


def _empty(section: Section, allowed: Iterable[str]) -> Iterator[Diagnostic]:
    for entry in section.entries:
        if not entry.value and entry.key not in (*allowed, *section.values) and _NAME.fullmatch(entry.key):
            message = f"`{entry.key}` has no value, so it is as if left out"
            yield warning(section.text.span(entry.line), "empty", message)
        elif not entry.value and entry.key.startswith("trigger"):
            yield warning(section.text.span(entry.line), "empty", "this trigger is empty, so it is ignored")


def _controller(controller: Controller, modern: bool) -> Iterator[Diagnostic]:
    kind, section = controller.kind, controller.section
    yield from _graded(section.ignored_lines())
    yield from check_words(controller)
    # An empty attribute or `guardflag` is the way to say none.
    yield from _empty(
        section, ["guardflag", *(key for key, letters in kind.parameters.items() if letters == "a")]
    )
    for entry in unknown_keys(controller):
        span = section.text.span(entry.line)
        if _NAME.fullmatch(entry.key):
            message = (
                f"`{kind.name}` has no parameter `{entry.key}`, so it is ignored{_hint(kind, entry.key)}"
            )
            yield warning(span, STYLE if entry.key == "z" else "ignored", message)
        else:
            yield from _graded([warning(span, "ignored", "this line is no parameter, so it is ignored")])
    if modern and kind.name == "PlaySnd" and section.number("volume", 0):
        message = "since M.U.G.E.N 1.0 `volume` is ignored; use `volumescale`"
        yield warning(section.span_of("volume"), "ignored", message)


@lru_cache(maxsize=256)
def _hint(kind: ControllerKind, key: str) -> str:
    return did_you_mean(
        key, [*kind.parameters, *kind.inert, "persistent", "ignorehitpause", "triggerall", "trigger1"]
    )
