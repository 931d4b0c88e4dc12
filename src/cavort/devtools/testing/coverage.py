"""Which states and arrows have been reached. They are told apart by place, so heirs share their base's."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from cavort.analysis.checks import only_extended
from cavort.base.diagnostics import Span
from cavort.devtools.check.warnings import facts_of
from cavort.devtools.explain.transition_log import Log, listening
from cavort.model import terms
from cavort.model.statechart import Kind, Model, Move, Rule
from cavort.mugen.runtime.fighter_driver import character_driver
from cavort.project.loading import Game
from cavort.runtime.library import Machine

if TYPE_CHECKING:
    from cavort.mugen.character import Character
    from cavort.mugen.runtime.player import Player


class Part(NamedTuple):
    kind: str  # machine, state or arrow
    file: str  # resolved, since tests may come to one file by several paths
    line: int
    column: int


@dataclass(slots=True)
class Entry:
    span: Span
    words: str
    around: set[Part | None] = field(default_factory=set)  # what holds it, in each machine that has it


@dataclass(slots=True)
class FileReport:
    reached: dict[str, int] = field(default_factory=lambda: {"state": 0, "arrow": 0})
    total: dict[str, int] = field(default_factory=lambda: {"state": 0, "arrow": 0})
    missed: list[Entry] = field(default_factory=list)


class Coverage:
    def __init__(self) -> None:
        self._entries: dict[Part, Entry] = {}
        self._reached: set[Part] = set()
        self._crowds: dict[Part, str] = {}
        self._known: set[Machine] = set()
        self._resolved = cache(lambda file: str(Path(file).resolve()))

    @contextmanager
    def watching(self, game: Game) -> Iterator[None]:
        """Count what is reached inside the block."""
        # Of a fighter's match, only the fighter is measured.
        if fighter := game.library.machines.get(str(game.start.get("fighter1", ""))):
            game = replace(game, library=fighter.library, first=fighter, lone=True)
        with listening(game.library.machines.values()) as log:
            yield
        is_new = game.first not in self._known
        self._known.add(game.first)
        if not character_driver(game.first):
            if is_new:
                self._add_game(game)
            self._note_machines(log, game)
        elif log.transitions:
            character = cast("Player", log.transitions[0].actor).character
            if is_new:
                self._add_character(character)
            self._note_character(log, character)

    @property
    def crowds(self) -> list[str]:
        """The machines that cannot be measured."""
        return sorted(name for part, name in self._crowds.items() if part not in self._reached)

    def files(self) -> dict[str, FileReport]:
        reports: dict[str, FileReport] = {}
        names: dict[str, str] = {}
        for part in sorted(self._entries, key=lambda each: each[1:]):
            entry = self._entries[part]
            report = reports.setdefault(names.setdefault(part.file, entry.span.file), FileReport())
            if part.kind in report.total:
                report.total[part.kind] += 1
                report.reached[part.kind] += part in self._reached
            if part not in self._reached and any(e is None or e in self._reached for e in entry.around):
                report.missed.append(entry)
        return {file: each for file, each in reports.items() if each.missed or any(each.total.values())}

    def _part(self, kind: str, span: Span) -> Part:
        return Part(kind, self._resolved(span.file), span.line, span.column)

    def _add(self, kind: str, span: Span, words: str, around: Part | None) -> Part:
        part = self._part(kind, span)
        self._entries.setdefault(part, Entry(span, words)).around.add(around)
        return part

    def _add_game(self, game: Game) -> None:
        models = game.library.program.models
        for name in (crowds := _only_crowds(game)):
            self._crowds[self._part("machine", models[name].span)] = name
        # What a mere base has counts through those that extend it, and not at all where they replace it.
        bases = set() if game.lone else only_extended(game.library.program, facts_of(game).started)
        for model in models.values():
            if model.name not in crowds | bases and (
                not game.lone or model.span.file == game.first.model.span.file
            ):
                self._add_model(model)

    def _add_model(self, model: Model) -> None:
        parts = {model.root: self._add("machine", model.span, f"machine {model.name}", None)}
        for state in model.states[1:]:
            assert state.parent
            around, words = parts[state.parent], f"{state.kind.value} {state.name}"
            # A layer is entered with what holds it, so it tells nothing.
            parts[state] = (
                around if state.kind is Kind.LAYER else self._add("state", state.span, words, around)
            )
        for rule in model.rules:
            self._add("arrow", rule.span, _describe(rule), parts[rule.owner])

    def _note_machines(self, log: Log, game: Game) -> None:
        models = game.library.program.models
        self._reached |= {self._part("state", each.span) for each in log.entered}
        started = (model for model in models.values() if model.root in log.entered)
        self._reached |= {self._part("machine", models[n].span) for each in started for n in each.lineage}
        fired = {each.rule for each in log.transitions}
        self._reached |= {self._part("arrow", rule.span) for rule in fired if rule}

    def _add_character(self, character: Character) -> None:
        for number in sorted(character.own_states):
            statedef = character.statedefs[number]
            # Those from -3 to -1 run on every tick, and are never entered.
            around = (
                None if number < 0 else self._add("state", statedef.heading.span, f"Statedef {number}", None)
            )
            for each in statedef.controllers:
                if each.kind.name in ("ChangeState", "SelfState"):
                    words = f"{each.kind.name} {number} -> {each.section.word('value')}"
                    self._add("arrow", each.section.span, words, around)

    def _note_character(self, log: Log, character: Character) -> None:
        numbers = {number for each in log.transitions for number in (each.source, each.target)}
        for number, statedef in character.statedefs.items():
            if str(number) in numbers:
                self._reached.add(self._part("state", statedef.heading.span))
        self._reached |= {self._part("arrow", p) for p in {each.span for each in log.transitions} if p}


def _describe(rule: Rule) -> str:
    if rule.move is Move.REACT:
        return f"in {rule.owner.name}: {rule.label}"
    target = f"{rule.move.value} {rule.target.name if rule.target else ''}".strip()
    return f"in {rule.owner.name}: {rule.label} -> {target}"


def _only_crowds(game: Game) -> set[str]:
    """Machines that are started as crowds and in no other way, with the bases that serve only them."""
    models = game.library.program.models
    crowds, single = set[str](), {game.first.name}
    single |= {
        each.machine
        for game_level in game.library.assets.game_levels.values()
        for each in game_level.spawn_points
    }
    for term in (term for model in models.values() for term in model.terms):
        if isinstance(term, terms.Spawn):
            single.add(term.machine)
        elif isinstance(term, terms.Call) and terms.built_in_name(term) == "spawn_crowd":
            crowds |= {str(each.value) for each in terms.constants(term.arguments[0])}

    def with_bases(names: set[str]) -> set[str]:
        return {base for name in names & models.keys() for base in models[name].lineage}

    return with_bases(crowds) - with_bases(single)
