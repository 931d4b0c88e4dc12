"""Which states and arrows have been reached. They are told apart by place, so heirs share their base's."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cavort.analysis.checks import only_extended
from cavort.analysis.string_values import possible_spawns
from cavort.base.diagnostics import Span
from cavort.devtools.check.warnings import project_info_of
from cavort.devtools.explain.transition_log import Log, listening
from cavort.devtools.testing.kit_hooks import CoverageHooks, KitState, ask_coverage
from cavort.model.statechart import Kind, Model, Move, Rule
from cavort.project.loading import Game
from cavort.runtime.library import Machine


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
        self._unmeasured: dict[Part, tuple[str, str]] = {}  # the reason, and the name
        self._known: set[Machine] = set()
        self._resolved = cache(lambda file: str(Path(file).resolve()))

    @contextmanager
    def watching(self, game: Game) -> Iterator[None]:
        """Count what is reached inside the block."""
        if guests := ask_coverage(game.library.program.kits, CoverageHooks.guest, game):
            game = replace(game, library=guests[0].library, first=guests[0], lone=True)
        with listening(game.library.machines.values()) as log:
            yield
        self._reached |= {
            self._part("arrow", span) for span in {each.span for each in log.transitions} if span
        }
        if states := ask_coverage(game.first.model.kits, CoverageHooks.states, game.first, log):
            for state in states[0]:
                self._add_kit_state(state)
            return
        if game.first not in self._known:
            self._known.add(game.first)
            self._add_game(game)
        self._note_machines(log, game)

    def unmeasured(self) -> dict[str, list[str]]:
        """The machines that cannot be measured, by the reason."""
        names: dict[str, list[str]] = {}
        for reason, name in sorted(
            each for part, each in self._unmeasured.items() if part not in self._reached
        ):
            names.setdefault(reason, []).append(name)
        return names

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
        for name, reason in (unmeasured := _unmeasured(game)).items():
            self._unmeasured[self._part("machine", models[name].span)] = reason, name
        # What a mere base has counts through those that extend it, and not at all where they replace it.
        bases = set() if game.lone else only_extended(game.library.program, project_info_of(game).started)
        for model in models.values():
            if model.name not in unmeasured.keys() | bases and (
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

    def _add_kit_state(self, state: KitState) -> None:
        around = self._add("state", state.span, state.label, None) if state.span else None
        if around and state.reached:
            self._reached.add(around)
        for span, label in state.arrows:
            self._add("arrow", span, label, around)


def _describe(rule: Rule) -> str:
    if rule.move is Move.REACT:
        return f"in {rule.owner.name}: {rule.label}"
    target = f"{rule.move.value} {rule.target.name if rule.target else ''}".strip()
    return f"in {rule.owner.name}: {rule.label} -> {target}"


def _unmeasured(game: Game) -> dict[str, str]:
    """Machines that only a kit runs, with the bases that serve only them, and the kit's reason for each."""
    program, levels = game.library.program, game.library.assets.game_levels
    models, spawned = program.models, {game.first.name}
    spawned |= {each.machine for level in levels.values() for each in level.spawn_points}
    spawned |= {each.machine for model in models.values() for each in possible_spawns(model)}
    measured = {base for name in spawned & models.keys() for base in models[name].lineage}
    return {
        base: reason
        for reasons in ask_coverage(program.kits, CoverageHooks.unmeasured, program)
        for name, reason in reasons.items()
        for base in models[name].lineage
        if base not in measured
    }
