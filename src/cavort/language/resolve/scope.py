"""What names mean at one point of a machine."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import count

from cavort.base.diagnostics import Diagnostic, LoadError, Span, collecting_errors, did_you_mean, load_error
from cavort.language.syntax import Def, Slot
from cavort.model.collections.steps import Steps
from cavort.model.data_table import DataTable, TableSource
from cavort.model.declarations import Event, Kit, UnreadWords, Variable
from cavort.model.limits import (
    MAX_ERRORS,
    MAX_EXPANDED_NODES,
    MAX_EXPRESSION_DEPTH,
    MAX_LOAD_STEPS,
    MAX_MACHINE_NODES,
)
from cavort.model.statechart import Kind, Model, State
from cavort.model.terms import Call, Expr, Local
from cavort.model.types import Type

_BEFORE_A_STATE = ("again", "resume", "push", "clear")
_HOW_TO_DECLARE = {
    "name": "; declare it with `input`, `sense`, `var` or `const`",
    "variable": "; declare it with `var`, or use `let`",
    "event": "; declare it with `event`",
}
_NOT_IN_A_TABLE = "; a table has only inputs and senses, so carry on with `cavort table FILE --format fsm`"


def type_error(span: Span, message: str) -> LoadError:
    return load_error(span, "type", message)


@dataclass
class ProgramScope:
    """What all machines that are loaded together can see."""

    diagnostics: list[Diagnostic] = field(default_factory=list)
    models: Mapping[str, Model] = field(default_factory=dict)
    kits: Iterable[Kit] = ()
    unread: UnreadWords = field(default_factory=UnreadWords)
    machines: set[str] = field(default_factory=set)  # also those too broken to have a model
    game: dict[str, Variable] = field(default_factory=dict)
    events: dict[str, Event] = field(default_factory=dict)  # the fullest declaration of each
    doubtful: set[str] = field(default_factory=set)
    missing_machines: set[str] = field(default_factory=set)
    has_unread_kit: bool = False  # so any variable, event or function may exist
    folded_messages: list[Call] = field(default_factory=list)
    folded_misses: list[Call] = field(default_factory=list)
    steps: Steps = field(default_factory=lambda: Steps(MAX_LOAD_STEPS))  # for working out constants
    table_source: TableSource | None = None
    tables: dict[str, DataTable] = field(default_factory=dict)  # those that have been named
    refused_tables: set[str] = field(default_factory=set)  # those whose repeated keys have been reported

    def unknown(self, span: Span, what: str, name: str, known: Iterable[str], hint: str = "") -> LoadError:
        """The error for an unknown name. It is empty if it would only echo an earlier one."""
        if name in self.doubtful or len(self.diagnostics) > MAX_ERRORS:
            return LoadError([])
        if self.has_unread_kit and what not in ("machine", "state", "kit", "game value"):
            return LoadError([])
        hint = hint or did_you_mean(name, known)
        if not hint and what in _HOW_TO_DECLARE:
            hint = _NOT_IN_A_TABLE if span.cell else _HOW_TO_DECLARE[what]
        if what in ("name", "variable", "trigger or action", "event") and (kits := self._kits_with(name)):
            hint += f" (it comes with {' or '.join(f'`uses {kit}`' for kit in kits)})"
        return load_error(span, "unknown-name", f"there is no {what} `{name}`{hint}")

    def unknown_event(self, name: str, span: Span, model: Model) -> LoadError | None:
        """If a kit that the machine could add sends it. To declare the event would be no cure."""
        moves, declared = any(kit.move for kit in model.kits), self.events.get(name)
        kits = [
            kit for kit in self.kits if any(e.name == name for k in (kit, *kit.includes) for e in k.events)
        ]
        fitting = [kit for kit in kits if not kit.move] or ([] if moves else kits)
        if not fitting or (declared and declared.span) or name in self.doubtful or self.has_unread_kit:
            return None
        names = " or ".join(f"`{'' if model.kits else 'uses '}{kit.name}`" for kit in fitting)
        cure = f"add {names} to its `uses`" if model.kits else f"it comes with {names}"
        return load_error(span, "unknown-name", f"there is no event `{name}` in this machine; {cure}")

    def _kits_with(self, name: str) -> list[str]:
        return [
            kit.name
            for kit in self.kits
            if any(
                word.name == name
                for each in (kit, *kit.includes)
                for words in (each.variables, each.events, each.functions)
                for word in words
            )
        ]

    def has_table(self, name: str) -> bool:
        return self.table_source is not None and name in self.table_source.names()

    def machine(self, name: str, span: Span) -> str:
        if name not in self.machines:
            self.missing_machines.add(name)
            raise self.unknown(span, "machine", name, self.machines)
        return name

    def collecting_errors(self) -> AbstractContextManager[None]:
        return collecting_errors(self.diagnostics)


@dataclass
class MachineScope:
    """One machine while it is being resolved."""

    project: ProgramScope
    model: Model
    defs: dict[str, Def] = field(default_factory=dict)
    unsettled: dict[str, Slot | None] = field(default_factory=dict)  # None while it is being worked out
    expanded: set[str] = field(default_factory=set)
    ended_names: set[str] = field(default_factory=set)  # of the loops above, in the block at hand
    depth: int = 0
    _nodes: int = 0
    _nodes_before_line: int = 0
    _sites: Counter[str] = field(default_factory=Counter)
    _locals: Iterator[int] = field(default_factory=count)

    def start_line(self) -> None:
        self._nodes_before_line = self._nodes

    def spend(self, nodes: int, span: Span, below: int = 0) -> None:
        self._nodes += nodes
        if self._nodes > MAX_MACHINE_NODES:
            message = f"with its defs expanded, the machine is past the limit of {MAX_MACHINE_NODES:,} terms"
            raise TooBigError(Diagnostic(span, "limit", message))
        if self._nodes - self._nodes_before_line > MAX_EXPANDED_NODES:
            message = f"with its defs expanded, this is past the limit of {MAX_EXPANDED_NODES:,} terms"
            raise TooBigError(Diagnostic(span, "limit", message))
        if self.depth + below > MAX_EXPRESSION_DEPTH:
            message = f"this nests deeper than the limit of {MAX_EXPRESSION_DEPTH}"
            raise TooBigError(Diagnostic(span, "limit", message))

    def random_site(self, state: State, line: str) -> int:
        """A number for a call of `random`. It comes from the text, so moving the line does not change it."""
        key = f"{state.name}:{' '.join(line.split())}"
        self._sites[key] += 1
        return zlib.crc32(f"{key}:{self._sites[key]}".encode(errors="replace"))

    def new_local(self, name: str, kind: Type, span: Span) -> Local:
        return Local(span, kind, f"{name}_{next(self._locals)}")


class TooBigError(Exception):
    """A limit was passed, so there is no use in going on."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic


@dataclass(frozen=True, slots=True)
class Scope:
    work: MachineScope
    state: State
    phase: str = "rule"  # a block's phase, or: rule, constant, since, any
    names: Mapping[str, Expr] = field(default_factory=dict)  # lets, event values and def arguments
    expanding: tuple[str, ...] = ()
    line: str = ""  # the line that called the defs being expanded
    turns: tuple[Local, ...] = ()  # of the loops and comprehensions around
    in_loop: bool = False  # whether `break` has a loop to leave; it cannot leave a def
    hidden: frozenset[str] = frozenset()  # variables whose names a comprehension has taken

    @property
    def model(self) -> Model:
        return self.work.model

    @property
    def project(self) -> ProgramScope:
        return self.work.project

    @property
    def lasting_state(self) -> State:
        """The state meant by `age`. A choice never lasts, so there it is the state around it."""
        return self.state.parent if self.state.kind is Kind.CHOICE and self.state.parent else self.state

    @property
    def owner(self) -> int:
        """The state that owns what is started here. One that is exiting cannot."""
        exiting = self.phase == "exit"
        return (self.state.parent if exiting and self.state.parent else self.lasting_state).index

    def state_named(self, name: str, span: Span) -> State:
        if name not in self.model.named:
            hint = f"; name one after it, as in `{name} STATE`" if name in _BEFORE_A_STATE else ""
            raise self.project.unknown(span, "state", name, self.model.named, hint)
        return self.model.named[name]
